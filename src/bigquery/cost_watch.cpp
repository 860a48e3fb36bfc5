#include "bigquery/cost_watch.hpp"

#include <algorithm>
#include <utility>

namespace bqworth::bigquery {
namespace {

// An autoscaler holds its slots for a minute, so a job's first seconds cost no more than that.
constexpr WallTime least_hold = unit::wall_second * 60;

// A running job has billed only for its finished statements. A statement that does not report its
// bytes counts at its cap.
void add_up_so_far(JobFacts& job, Bytes statement_cap) {
  job.billed = Bytes(0);
  SlotTime slot_time(0);
  for (JobFacts& statement : job.statements) {
    if (!statement.done) statement.billed = Bytes(0);
    if (!known(statement.billed)) statement.billed = statement.processed;
    if (!known(statement.billed)) statement.billed = statement_cap;
    job.billed += statement.billed;
    if (known(statement.slot_time)) slot_time += statement.slot_time;
  }
  if (!(job.slot_time > slot_time)) job.slot_time = slot_time;
}

}  // namespace

bool CostWatch::nears_limit(JobFacts running, WallTime waited) {
  if (limits_.cost == Money(infinity)) return false;
  add_up_so_far(running, limits_.billed_by_statement);
  const JobCost cost = budget_.cost_of(running, shape_, std::max(waited, least_hold));
  const Money growth = cost.amount - std::exchange(at_last_look_, cost.amount);
  // While a cancellation takes effect, one more statement may be billed, or more slot time.
  const Money while_stopping = shape_.open_ended && !cost.on_slots
                                   ? budget_.cost_of(limits_.billed_by_statement, shape_.work)
                                   : growth;
  return cost.amount != Money(0) && !(cost.amount + growth + while_stopping <= limits_.cost);
}

}  // namespace bqworth::bigquery
