#include "unit/history/histories.hpp"

#include <fmt/core.h>

namespace bqworth::test {

std::string job_line(const MadeJob& job, std::size_t number) {
  const double start = monday_s + job.start;
  return fmt::format(R"({{"job_id":"j{}","start_ms":{:.0f},"end_ms":{:.0f},"total_slot_ms":{:.0f},)"
                     R"("total_bytes_billed":{}{}{}}})"
                     "\n",
                     number, start * 1000, (start + job.seconds) * 1000,
                     job.slots * job.seconds * 1000,
                     job.billed >= 0 ? fmt::format("{:.0f}", job.billed) : "null",
                     job.more.empty() ? "" : ",", job.more);
}

std::string history_of(const std::vector<MadeJob>& jobs) {
  std::string text;
  for (std::size_t i = 0; i < jobs.size(); ++i) text += job_line(jobs[i], i);
  return text;
}

Json asked(const std::string& command, const std::vector<MadeJob>& jobs, Words options) {
  options.insert(options.begin(), {command, "-"});
  return ask(options, history_of(jobs));
}

Json billed_as(const std::string& scenario, const std::vector<MadeJob>& jobs, Words options) {
  options.insert(options.end(), {"--scenario", scenario});
  return asked("bill", jobs, options)["scenarios.0"];
}

std::string said(const std::string& command, const std::vector<MadeJob>& jobs, Words options) {
  options.insert(options.begin(), {command, "-"});
  const Printed printed = run_program(options, history_of(jobs));
  return unwrapped(printed.out + printed.err);
}

}  // namespace bqworth::test
