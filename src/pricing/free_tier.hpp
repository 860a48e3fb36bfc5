// The bytes that are free on demand. Source: Google's pricing page.
#pragma once

#include "pricing/job_rules.hpp"

namespace bqworth {

// For the whole billing account, in each calendar month.
inline constexpr Bytes free_each_month = unit::tib;

inline constexpr std::size_t work_count = static_cast<std::size_t>(Work::shared_pool) + 1;
inline std::string_view title_of(Work work) {
  return work == Work::create_model ? "CREATE MODEL" : "queries";
}
inline bool has_free_tier(Work work) { return work == Work::query; }

}  // namespace bqworth
