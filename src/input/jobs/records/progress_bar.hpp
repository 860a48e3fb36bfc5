// Shows how far a long read has come, and wipes itself at the end.
#pragma once

#include <chrono>
#include <cstdint>
#include <iosfwd>

namespace bqworth::records {

class ProgressBar {
 public:
  using Clock = std::chrono::steady_clock;

  // Nothing is drawn without a `terminal`. `total` is in bytes, and 0 when it is not known.
  ProgressBar(std::ostream* terminal, std::uint64_t total, Clock::time_point start);
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  // Draws after the first second, and then at most ten times a second.
  void show(std::uint64_t done, Clock::time_point now);

 private:
  std::ostream* terminal_;
  std::uint64_t total_;
  Clock::time_point due_;
  bool drawn_ = false;
};

}  // namespace bqworth::records
