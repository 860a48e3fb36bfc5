#include "cli/held_signals.hpp"

#include <atomic>

namespace bqworth {
namespace {

// A handler can reach only static storage. A mask would not do: it covers a single thread.
std::atomic<int>& signal_caught() {
  static constinit std::atomic<int> number = 0;
  return number;
}

}  // namespace

HeldSignals::HeldSignals() {
  struct sigaction hold {};
  hold.sa_handler = [](int number) { signal_caught() = number; };
  hold.sa_flags = SA_RESTART;
  for (std::size_t i = 0; i < held.size(); ++i) sigaction(held[i], &hold, &before_[i]);
}

HeldSignals::~HeldSignals() {
  for (std::size_t i = 0; i < held.size(); ++i) sigaction(held[i], &before_[i], nullptr);
  if (const int number = signal_caught().exchange(0)) static_cast<void>(std::raise(number));
}

}  // namespace bqworth
