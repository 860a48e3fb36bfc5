#include "bigquery/pace.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

namespace bqworth::bigquery {

WallTime Pace::backoff(int failures) const {
  return first_wait * std::min(std::pow(2.0, failures), 32.0);
}

WallTime Pace::between_polls(int polls) const {
  return first_wait * std::min(std::pow(1.5, polls) / 4, 2.0);
}

void Pace::wait(WallTime time) const {
  constexpr WallTime slice{50};
  const bool before = interrupted();
  while (time > WallTime(0) && interrupted() == before) {
    std::this_thread::sleep_for(
        std::chrono::duration<double, std::milli>(std::min(time, slice).count()));
    time = time - slice;
  }
}

}  // namespace bqworth::bigquery
