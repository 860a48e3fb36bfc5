// Turns Ctrl-C, and other signals that would end the program, into a flag for as long as it lives.
#pragma once

#include <array>
#include <csignal>

namespace bqworth {

// A repeated signal changes nothing, as `timeout` and a closing terminal send theirs twice. Only
// SIGQUIT (Ctrl-\) after another signal ends the program at once. A signal that was ignored stays
// ignored. SIGPIPE is ignored too: Ctrl-C also ends a reader such as tee, and the job must still
// be cancelled.
class Interruption {
 public:
  Interruption();
  ~Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;

  static bool asked_for();

 private:
  static constexpr std::array signals{SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGALRM,
                                      SIGUSR1, SIGUSR2, SIGXCPU, SIGPIPE};

  std::array<struct sigaction, signals.size()> before_{};
};

}  // namespace bqworth
