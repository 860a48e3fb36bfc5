// What has been spent, and the limits that keep the next job within what is left.
#pragma once

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include "analysis/measure/suite.hpp"
#include "bigquery/job_prices.hpp"
#include "bigquery/results/record.hpp"
#include "bigquery/sql_text.hpp"

namespace bqworth::bigquery {

// What is known of a job before it runs.
struct JobNeeds {
  SqlShape shape;
  bool script = false;
  Bytes billed{0};  // at least
  Bytes billed_by_statement{0};
  bool billed_is_sure = false;  // it should not bill much more
  bool met_cap = false;         // BigQuery has refused it for its bytes before
  WallTime elapsed{0};          // the longest of its earlier runs
  SlotTime slot_time{0};        // at least; twice that of a run that was cut short
};

struct JobCost {
  Money amount{0};
  bool on_slots = false;
  bool at_cap = false;  // BigQuery did not say what it used
};

// "it would bill 200 GiB or more, which is over the suite's max_billed"
std::string over_max_billed(Bytes least);

class Budget {
 public:
  Budget(Money total, const Suite& suite, JobPrices& prices);

  // Every recorded job, in order. The shape is empty if the suite no longer has its SQL.
  const JobCost& count(const JobRecord& record, const SqlShape& shape);
  JobCost cost_of(const JobFacts& job, const SqlShape& shape, WallTime elapsed);
  Money cost_of(Bytes billed, Work work) { return prices_.of_bytes(billed, work); }
  const std::vector<JobCost>& costs() const { return costs_; }
  Money spent() const { return spent_; }
  Money left() const { return total_ - spent_; }
  // Whether a job may run on a reservation, so that its time must be limited.
  bool limits_time() const { return seen_slots_ || prices_.expects_slots(); }
  // Whether the last probe ran on a reservation, and no job has billed bytes on demand since.
  bool is_reserved() const { return reserved_; }

  // `held_back` is for other jobs. A halt for the budget has no detail.
  std::variant<JobLimits, Halt> allow(const JobNeeds& needs, Money held_back);
  // The same for the tear-down, which is tried whatever its bytes, as a cap makes that safe.
  std::variant<JobLimits, Halt> allow_tear_down(const JobNeeds& needs);
  // What must be left for a statement of the tear-down.
  Money room_for_tear_down(const JobNeeds& needs);

 private:
  Bytes bytes_for(Money money, Work work);
  WallTime time_for(Money money);
  Money at_full_load(WallTime time);
  bool is_timed(const SqlShape& shape) const { return limits_time() || shape.picks_meter; }
  double meters_of(const JobNeeds& needs) const;
  JobLimits limits_of(const JobNeeds& needs, Money room);

  Money total_;
  const Suite& suite_;
  JobPrices& prices_;
  std::vector<JobCost> costs_;
  Money spent_{0};
  bool seen_slots_ = false;
  bool reserved_ = false;
  std::string edition_;
};

}  // namespace bqworth::bigquery
