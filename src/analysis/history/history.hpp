// The jobs of one period, laid out on the days that Google bills by.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "pricing/capacity/job_load.hpp"

namespace bqworth {

struct BillingDay {
  std::chrono::sys_days date;
  Span span;
};

struct History {
  // `jobs` was read with `history_details`. Having no job in the period is an InputError.
  History(const JobTable& jobs, const Bounds& bounds);

  const JobTable& table;
  Span period;                   // empty when no job has times
  Span active;                   // the part of it from the first job to the last
  std::vector<BillingDay> days;  // all that the period touches
  JobRows running;               // in the period, wholly or in part
  JobRows ended;                 // in the period, so counted and billed on demand; no seconds
  std::string home;              // the location of jobs that name none
  // The time that the jobs stand for in a projection; unknown when there can be none.
  Period represents{unknown};
  InputAccount account;

  // An index into `days`; their number for a job without times.
  std::size_t day_of(std::size_t row) const { return day_of_row_[row]; }
  std::size_t day_at(Second second) const;  // the last day for any later second
  const std::string& location_named(const std::string& name) const {
    return name.empty() ? home : name;
  }
  const std::string& location(std::size_t row) const { return location_named(table.location[row]); }
  // Rows that would take slots from a reservation, by location.
  std::map<std::string, JobRows> pools() const;

 private:
  std::vector<std::uint16_t> day_of_row_;
};

}  // namespace bqworth
