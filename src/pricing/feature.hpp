// What each way of paying cannot run. Sources: Google's introduction to editions, and its quotas.
#pragma once

#include <array>
#include <limits>
#include <string_view>

#include "core/feature.hpp"
#include "pricing/price_list.hpp"

namespace bqworth {

struct JobTable;

struct FeatureName {
  std::string_view id;
  std::string_view title;
  bool on_demand = true;
  bool on_standard = false;
};

// Standard can read an existing materialized view, but not make or refresh one.
inline constexpr std::array<FeatureName, feature_count> feature_names{{
    {"materialized-view", "materialized views"},
    {"search-index", "search indexes"},
    {"vector-index", "vector indexes"},
    {"bi-engine", "BI Engine"},
    {"ml", "BigQuery ML"},
    {"row-level-security", "row-level security"},
    {"change-data-capture", "change data capture"},
    {"continuous-query", "continuous queries", false, false},
    {"heavy-compute", "queries of over 256 slot-seconds a MiB", false, true},
}};

inline std::string_view title_of(Feature feature) {
  return feature_names.at(static_cast<std::size_t>(feature)).title;
}

bool allows(Rate compute, Feature feature);
bool allows(Rate compute, Features features);

// What a reservation of one edition may be set to.
struct EditionLimits {
  int most_slots = std::numeric_limits<int>::max();
  bool has_baseline = true;  // only such an edition takes commitments
};

inline EditionLimits limits_of(Rate edition) {
  if (edition == Rate::standard) return {.most_slots = 1600, .has_baseline = false};
  return {};
}

// What the job's record shows, and whether on demand would refuse it for its slot time.
Features features_of(const JobTable& table, std::size_t row);

// The slots that a project may reserve in a location until it asks Google for more.
int default_slot_quota(std::string_view location);

}  // namespace bqworth
