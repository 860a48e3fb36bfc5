// Writes synthetic job histories for the tests of bill and plan.
#pragma once

#include <string>
#include <vector>

#include "support/program.hpp"

namespace bqworth::test {

inline constexpr double hour_s = 3600;
inline constexpr double day_s = 24 * hour_s;
// 2026-01-05 00:00 in Pacific time, a Monday with two months of standard time after it.
inline constexpr double monday_s = 1'767'600'000;

struct MadeJob {
  double start = 0;  // seconds after `monday_s`
  double seconds = 1;
  double slots = 1;     // on average
  double billed = tib;  // below zero for hidden bytes
  std::string more;     // further members, as JSON: R"("team":"a")"
};

// One line of JSON Lines, with the id "j" and `number`.
std::string job_line(const MadeJob& job, std::size_t number);
std::string history_of(const std::vector<MadeJob>& jobs);

// Runs `command` on the jobs.
Json asked(const std::string& command, const std::vector<MadeJob>& jobs, Words options = {});
// The one scenario of a bill.
Json billed_as(const std::string& scenario, const std::vector<MadeJob>& jobs, Words options = {});
// What `command` prints as text, unwrapped.
std::string said(const std::string& command, const std::vector<MadeJob>& jobs, Words options = {});

}  // namespace bqworth::test
