// Things that a job or a design uses, and that a way of paying may lack.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>

namespace bqworth {

enum class Feature : std::uint8_t {
  materialized_view,
  search_index,
  vector_index,
  bi_engine,
  ml,
  row_security,
  change_data_capture,
  continuous_query,
  heavy_compute,
};
inline constexpr std::size_t feature_count = static_cast<std::size_t>(Feature::heavy_compute) + 1;

class Features {
 public:
  bool has(Feature feature) const { return bits_[static_cast<std::size_t>(feature)]; }
  bool empty() const { return bits_.none(); }
  void add(Feature feature) { bits_.set(static_cast<std::size_t>(feature)); }
  void add(Features more) { bits_ |= more.bits_; }

 private:
  std::bitset<feature_count> bits_;
};

}  // namespace bqworth
