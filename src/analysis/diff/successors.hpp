// Finds the items that go on under another name: renamed models, and edited queries whose hash is
// their name.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/diff/side.hpp"

namespace bqworth {

// Why the jobs before and after are taken to be one item.
enum class Lineage : std::uint8_t {
  same_name,
  renamed,   // it has the same SQL, or where that is not known it bills the very same bytes
  edited,    // its hash is new, and that of a like query is gone
  resembles  // it may as well be new
};

struct NamedJobs {
  std::string name;
  JobIndices before;
  JobIndices after;
  Lineage lineage = Lineage::same_name;
  std::string former_name;
};

// Merges each item that ran only before into the one, if any, that took its place. With `by_hash`,
// the job tables need the key "table".
void join_successors(std::vector<NamedJobs>& items, const SideJobs& before, const SideJobs& after,
                     bool by_hash);

// Whether two texts differ only in spacing, and in the projects and datasets of their tables, as
// builds for two of dbt's targets do. An empty text is like no other.
bool is_same_sql(std::string_view before, std::string_view after);

}  // namespace bqworth
