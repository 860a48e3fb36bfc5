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
  Bytes billed{0};               // the least that it will bill
  Bytes billed_by_statement{0};  // the same for its largest statement
  bool billed_is_sure = false;   // it should not bill much more
  bool met_cap = false;          // BigQuery has refused it for its bytes before
  WallTime elapsed{0};           // the longest of its earlier runs
  SlotTime slot_time{0};         // the most of its earlier runs; one cut short counts double
};

struct JobCost {
  Money amount{0};
  bool on_slots = false;
  bool at_cap = false;  // counted at its limits, as BigQuery did not say what it used
};

// The message "this would bill 200 GiB or more, which is over the suite's max_billed"
std::string over_max_billed(Bytes least);

class Budget {
 public:
  Budget(Money total, const Suite& suite, JobPrices& prices);

  // Adds a job to what is spent. Call it for every record, in order, with an empty shape if the
  // suite no longer has the job's SQL.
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

  // The limits under which the job may start, or why it may not. `held_back` is money kept for
  // other jobs. If the budget is short, the caller adds the name of the job to the halt.
  std::variant<JobLimits, Halt> allow(const JobNeeds& needs, Money held_back);
  // The same for the tear-down, which is tried whatever its bytes, as a cap makes that safe.
  std::variant<JobLimits, Halt> allow_tear_down(const JobNeeds& needs);
  // What must be left for a statement of the tear-down.
  Money room_for_tear_down(const JobNeeds& needs);

 private:
  Bytes bytes_for(Money money, Work work);
  WallTime time_for(Money money);
  Money at_full_load(WallTime time);
  bool is_timed(const SqlShape& shape) const { return limits_time() || shape.sets_reservation; }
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
