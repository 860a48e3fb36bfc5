// Which source a record is from, and which of its slots gives each field.
#pragma once

#include <array>
#include <cstdint>

#include "input/jobs/field_map.hpp"
#include "input/jobs/records/record.hpp"

namespace bqworth::jobs {

struct FieldChoices {
  // The slot of a field in the low half, and its rank in the high one. The least is the best.
  using Choice = std::uint64_t;
  static constexpr Choice without_value = Choice{1} << 63;
  static constexpr Choice no_choice = ~Choice{0};

  Source source;
  std::array<Choice, field_count> by_field;
};

// Remembers the choices for each shape of record, that is each set of filled slots. A file has few.
class FieldChooser {
 public:
  explicit FieldChooser(const FieldMap& map) : map_(map) {}

  const FieldMap& map() const { return map_; }
  // The result lasts until the next call.
  const FieldChoices& of(const records::Record& record);

 private:
  static constexpr int place_bits = 6;

  const FieldMap& map_;
  std::array<std::uint64_t, 1U << place_bits> shapes_{};  // hashes, none of them 0
  std::array<FieldChoices, 1U << place_bits> choices_;
};

}  // namespace bqworth::jobs
