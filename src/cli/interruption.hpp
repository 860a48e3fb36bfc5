// Turns Ctrl-C, and a request to terminate, into a flag for as long as the object lives.
#pragma once

#include <array>
#include <csignal>

namespace bqworth {

// The same signal a second time ends the program as usual. One that was ignored stays ignored.
// SIGPIPE is ignored: Ctrl-C also ends a reader such as tee, and the job must still be cancelled.
class Interruption {
 public:
  Interruption();
  ~Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;

  static bool asked_for();

 private:
  static constexpr std::array signals{SIGINT, SIGTERM, SIGHUP, SIGPIPE};

  std::array<struct sigaction, signals.size()> before_{};
};

}  // namespace bqworth
