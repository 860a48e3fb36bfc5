// Features that an edition may lack, from Google's introduction to editions.
#pragma once

#include <array>
#include <string_view>

#include "core/job_table.hpp"
#include "pricing/price_list.hpp"

namespace bqworth {

struct FeatureName {
  std::string_view id;
  std::string_view title;
};

inline constexpr std::array<FeatureName, 5> feature_names{{
    {"materialized-view", "materialized views"},
    {"search-index", "search indexes"},
    {"vector-index", "vector indexes"},
    {"bi-engine", "BI Engine"},
    {"ml", "BigQuery ML"},
}};

inline std::string_view title_of(Feature feature) {
  return feature_names.at(static_cast<std::size_t>(feature)).title;
}

// Standard has none of them. It can read an existing materialized view, but not make or refresh
// one.
inline bool allows(Rate compute, Feature /*feature*/) { return compute != Rate::standard; }

}  // namespace bqworth
