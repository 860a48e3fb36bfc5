#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <mutex>
#include <string_view>

#include "cli/run.hpp"

namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// For an exception that `run` cannot catch: one in a destructor, or on a thread that is starting.
[[noreturn]] void report_and_exit() {
  static std::mutex first_thread_only;
  first_thread_only.lock();
  try {
    if (const std::exception_ptr error = std::current_exception()) std::rethrow_exception(error);
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "bqworth: %s\n", bqworth::message_of(error)));
    std::_Exit(bqworth::exit_bad_input);
  }
  std::abort();
}

}  // namespace

int main(int argc, char** argv) {
  std::set_terminate(report_and_exit);
  std::ios::sync_with_stdio(false);
  // A file-size limit then fails the write, as a full disk does, and the draft can be removed.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  const bool capable = environment("TERM") != "dumb";
  const bool screen = isatty(STDOUT_FILENO) == 1;
  const bqworth::Terminal terminal{capable && screen && environment("NO_COLOR").empty(), screen};
  bqworth::Sources sources(&std::cin, capable && isatty(STDERR_FILENO) == 1 ? &std::cerr : nullptr);
  return bqworth::run({argv + 1, argv + argc}, sources, std::cout, std::cerr, terminal);
}
