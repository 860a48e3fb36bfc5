// Waiting between requests, and the user's wish to stop.
#pragma once

#include <functional>
#include <string>

#include "core/units.hpp"

namespace bqworth::bigquery {

struct Pace {
  WallTime first_wait = unit::wall_second;  // before the first retry; all other waits scale with it
  std::function<bool()> interrupted;
  std::function<void(const std::string&)> say;  // a line of progress

  // The wait before a retry. It doubles with each failure, from 1 to 32 times the first wait.
  WallTime backoff(int failures) const;
  // The wait between looks at a job. It grows from a quarter of the first wait to twice that wait.
  WallTime between_polls(int polls) const;
  // Sleeps, and wakes early if an interruption arrives meanwhile.
  void wait(WallTime time) const;
};

}  // namespace bqworth::bigquery
