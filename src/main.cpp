#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <string_view>

#include "cli/run.hpp"

namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  const bool capable = environment("TERM") != "dumb";
  const bqworth::Terminal terminal{
      capable && isatty(STDOUT_FILENO) == 1 && environment("NO_COLOR").empty(),
      capable && isatty(STDERR_FILENO) == 1, isatty(STDOUT_FILENO) == 1};
  return bqworth::run({argv + 1, argv + argc}, std::cin, std::cout, std::cerr, terminal);
}
