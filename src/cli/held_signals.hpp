// Puts off Ctrl-C and its like for a moment in which stopping would leave a mess.
#pragma once

#include <array>
#include <csignal>

namespace bqworth {

// A signal that comes while it lives takes effect when it ends. Only one may live at a time.
class HeldSignals {
 public:
  HeldSignals();
  ~HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;

 private:
  static constexpr std::array held{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

  std::array<struct sigaction, held.size()> before_{};
};

}  // namespace bqworth
