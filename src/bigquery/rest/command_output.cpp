#include "bigquery/rest/command_output.hpp"

#include <pstreams/pstream.h>

#include <thread>

namespace bqworth::bigquery {

std::optional<std::string> output_of_command(const std::vector<std::string>& words,
                                             std::chrono::milliseconds timeout) {
  constexpr std::size_t longest = 1 << 16;
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  using redi::pstreams;
  redi::pstreambuf child(words.front(), words,
                         pstreams::pstdin | pstreams::pstdout | pstreams::pstderr);
  if (!child.is_open()) return std::nullopt;
  child.peof();

  // `in_avail` never blocks, and is negative once the program has closed that stream.
  std::string text;
  while (text.size() <= longest && std::chrono::steady_clock::now() < deadline) {
    if (child.read_err(true) && child.in_avail() > 0) {
      child.sbumpc();
    } else if (child.read_err(false) && child.in_avail() > 0) {
      text += static_cast<char>(child.sbumpc());
    } else if (child.in_avail() >= 0) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    } else {
      child.close();
      return child.status() > 0 ? std::nullopt : std::optional(text);
    }
  }
  child.kill(SIGKILL);
  return std::nullopt;
}

}  // namespace bqworth::bigquery
