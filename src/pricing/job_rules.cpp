#include "pricing/job_rules.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace bqworth {

Ending ending_of(std::string_view reason, std::string_view message) {
  if (reason.empty() && message.empty()) return Ending::completed;
  const std::string word = lower_case(reason);
  if (word == "stopped" || message.starts_with("Job execution was cancelled"))
    return Ending::stopped;
  const bool timed_out =
      word == "timeout" || word == "jobtimeout" || message.starts_with("Job timed out");
  return timed_out ? Ending::timed_out : Ending::failed;
}

Bytes minimum_billed(double tables) { return least_billed * std::max(tables, 1.0); }

Bytes bytes_to_bill(Bytes processed, Bytes minimum) {
  if (processed == Bytes(0)) return processed;
  return std::max(unit::mib * std::ceil(processed.in(unit::mib)), minimum);
}

}  // namespace bqworth
