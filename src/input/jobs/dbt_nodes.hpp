// What a node of dbt's run_results.json says of its cost. dbt reports at most one job for a node.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/note.hpp"
#include "input/jobs/job.hpp"
#include "input/jobs/job_record.hpp"

namespace bqworth::jobs {

// Whether the node ran queries, even if dbt names no job for it, as for a microbatch model.
bool ran_queries(const JobRecord& node);

// A zero that is not the node's cost becomes unknown, and a node with nothing to do is free.
void correct_dbt_figures(const JobRecord& node, Job& job);

// The node_id in the comment that dbt puts before or after a query. Empty without one.
std::string_view node_in_comment(std::string_view sql);

// The command and options of a dbt run, such as "which" and "select". A list or an object is given
// as JSON. Options that are null or false are left out.
using DbtArguments = std::map<std::string, std::string>;
// `run` is the record that holds the nodes.
DbtArguments arguments_of(const JobRecord& run);

// A doubt about a run that dbt made on no rows, or on a sample of them.
std::optional<Note> doubt_about_run(const DbtArguments& arguments, std::string_view file);

}  // namespace bqworth::jobs
