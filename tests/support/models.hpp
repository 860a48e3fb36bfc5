// Two small models that many tests vary.
#pragma once

#include <string>

namespace bqworth::test {

// The medians that alvindotai/bq-optimizations-bench published, at a synthetic volume.
inline std::string wide_table() {
  return R"([workload]
queries = "900 / month"
[[option]]
name = "star join"
query = { slot_ms = 53649, billed = "1010 MiB" }
[[option]]
name = "wide table"
query = { slot_ms = 6017, billed = "854 MiB" }
refresh = { slot_ms = 425009, billed = "2179 MiB", every = "1 day" }
)";
}

// Synthetic. On demand it saves $1.25 a query and $500 a month, for $2,000 once.
inline std::string migration() {
  return R"(horizon = "12 months"
[workload]
queries = "400 / month"
[[option]]
name = "old"
query = { slot_ms = 1000, billed = "1 TiB" }
[[option]]
name = "new"
query = { slot_ms = 1000, billed = "0.8 TiB" }
once = { cost = 2000 }
)";
}

}  // namespace bqworth::test
