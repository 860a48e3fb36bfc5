// The jobs of one period, laid out on the days that Google bills by.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/history/coverage.hpp"
#include "core/input_account.hpp"
#include "pricing/capacity/autoscaler.hpp"

namespace bqworth {

struct BillingDay {
  std::chrono::sys_days date;
  Span span;
};

// Jobs that run across the period's ends. Their slots are charged second by second and their bytes
// when they end, so the two meters are not pricing the same work.
struct CutJobs {
  std::size_t jobs = 0;
  std::size_t ending_later = 0;  // those of them whose bytes are billed after the period
};

class History {
  std::unique_ptr<const JobTable> jobs_;

 public:
  // `jobs` was read with `history_details`. Having no job in the period is an InputError.
  History(JobTable jobs, const Bounds& bounds);
  History(History&&) noexcept;
  ~History();

  const JobTable& table;
  Coverage coverage;
  Span period;                   // empty when no job has times
  std::vector<BillingDay> days;  // all that the period touches
  JobRows running;               // in the period, wholly or in part
  JobRows ended;                 // in the period, so that on demand bills them in it
  std::optional<CutJobs> cut;    // if they are enough to tilt a comparison
  std::string home;              // the location of jobs that name none
  // The time that the jobs stand for in a projection; unknown when there can be none.
  Period represents{unknown};
  InputAccount account;

  // Whether a month projected from these jobs can be acted on.
  bool is_representative() const { return known(represents) && coverage.is_representative(); }
  // Whether the reader doubts that all the jobs are there.
  bool may_lack_jobs() const;
  BilledTime billed_time() const;

  // An index into `days`; their number for a job without times.
  std::size_t day_of(std::size_t row) const { return day_of_row_[row]; }
  std::size_t day_at(Second second) const;  // the last day for any later second
  const std::string& location_named(const std::string& name) const {
    return name.empty() ? home : name;
  }
  const std::string& location(std::size_t row) const;
  // Rows that would take slots from a reservation, by location.
  std::map<std::string, JobRows> pools() const;

 private:
  std::vector<std::uint16_t> day_of_row_;
};

}  // namespace bqworth
