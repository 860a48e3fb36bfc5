#include "input/jobs/dbt_nodes.hpp"

#include <algorithm>
#include <array>

namespace bqworth::jobs {

bool ran_queries(const JobRecord& node) {
  constexpr std::array<std::string_view, 3> kinds{"model.", "snapshot.", "test."};
  constexpr std::array<std::string_view, 5> statuses{"success", "partial success", "pass", "warn",
                                                     "fail"};
  const std::string_view id = node.text(Field::node_id);
  return std::ranges::any_of(kinds, [&](std::string_view kind) { return id.starts_with(kind); }) &&
         std::ranges::count(statuses, node.text(Field::node_status)) > 0;
}

void correct_dbt_figures(const JobRecord& node, Job& job) {
  const std::string_view code = node.text(Field::statement_type);
  if (code == "skip") {  // a materialized view that needed no change
    job.billed = Bytes(0);
    job.slot_time = SlotTime(0);
    job.bytes_basis = BytesBasis::given;
    return;
  }
  if (job.billed != Bytes(0) || code == "CREATE VIEW" || job.outcome == Outcome::cache_hit) return;
  // With copy_partitions, the job that dbt reports is the DROP of the temporary table. It has no
  // code. Fusion writes zero bytes processed, and nothing else, when it has no statistics.
  const bool closing_statement = code.empty() && !(job.slot_time > SlotTime(0));
  const bool no_statistics = !node.has(Field::billed) && !node.has(Field::slot_ms);
  if (!closing_statement && !no_statistics) return;
  job.billed = Bytes(unknown);
  job.slot_time = SlotTime(unknown);
  job.bytes_basis = BytesBasis::missing;
}

}  // namespace bqworth::jobs
