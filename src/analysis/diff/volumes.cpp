#include "analysis/diff/volumes.hpp"

#include <fmt/core.h>

#include <numeric>

#include "analysis/history/coverage.hpp"
#include "core/job_table.hpp"
#include "core/text.hpp"

namespace bqworth {

CoveredTime covered_time(const JobTable& before, const JobTable& after, Notes& notes) {
  CoveredTime time;
  const auto length_of = [&](const JobTable& jobs, const char* side) {
    std::vector<std::uint32_t> rows(jobs.size());
    std::iota(rows.begin(), rows.end(), 0U);
    const Coverage coverage = coverage_of(jobs, rows);
    if (!known(coverage.length())) {
      throw InputError(
          Origin::of(Parameter::volume),
          fmt::format("no volume can be measured in {}, as {}", side, coverage.obstacle),
          "Give each side a whole export from `bqworth sql jobs`, or give a volume "
          "such as '1 / day'");
    }
    time.too_short = time.too_short || !coverage.is_representative();
    for (const Note& note : coverage.notes) add_once(notes, note);
    return coverage.length();
  };
  time.before = length_of(before, "BEFORE");
  time.after = length_of(after, "AFTER");
  return time;
}

}  // namespace bqworth
