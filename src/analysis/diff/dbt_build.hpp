// What dbt's command, selection and SQL say of the items of a diff.
#pragma once

#include "analysis/diff/items.hpp"

namespace bqworth {

// Sets `may_be_deleted` and `unread_view` of each item, and `readers_selected`.
void trace_selection(Matching& matching, const SideJobs& before, const SideJobs& after);

// Every dbt command overwrites the results of the last, and a retry holds only part of a build.
void doubt_commands(const SideJobs& before, const SideJobs& after, Notes& notes);

}  // namespace bqworth
