// Matches the jobs before a change with those after it, by a name that the change does not touch.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/diff/successors.hpp"

namespace bqworth {

struct MatchedItem {
  std::string name;         // empty for the jobs that have none
  std::string former_name;  // empty unless it had another before
  Lineage lineage = Lineage::same_name;
  Side before;
  Side after;
  bool same_sql = false;  // as far as dbt tells
  // dbt reports a snapshot's MERGE and not its query, so an edit to the query does not show.
  bool edited_snapshot = false;
  bool unread_view = false;     // its SQL changed, and no node that ran reads it
  bool may_be_deleted = false;  // it ran only before, and nothing says that it was not selected
};

// Whether one run of each item is compared, or all that each side spent.
enum class Compared : std::uint8_t { runs, spending };

// What holds for the two sides as wholes.
struct SideFacts {
  Compared compared = Compared::runs;
  std::optional<JobKey> key;     // that names the items; none if all jobs are runs of one query
  bool from_dbt = false;         // a side is dbt's results, and not its jobs in an export
  bool before_has_gaps = false;  // BEFORE is empty or in doubt, so what it lacks may not be new
  bool nothing_ran = false;      // dbt selected no node, or none that had anything to do
  bool only_views_ran = false;
  bool readers_selected = false;  // AFTER holds every node that reads one of its own
  bool same_run = false;          // every job of AFTER is in BEFORE too
  RunAccount account;

  bool by_hash() const { return key == column_key("query_hash"); }
};

struct Matching : SideFacts {
  std::vector<MatchedItem> items;  // by name
};

// All that the job tables must be read with.
std::vector<JobKey> matching_keys(const Grouping& grouping);

// Jobs of different queries that have no name are an InputError.
Matching match(const JobTable& before, const JobTable& after, const Grouping& grouping,
               Compared compared);

}  // namespace bqworth
