#include "cli/help.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/columns.hpp"

namespace bqworth {

std::string program_help(const std::vector<Command>& commands) {
  std::string text =
      "bqworth: is a change to a BigQuery workload worth it, on the meter that you pay by?\n\n"
      "Usage: bqworth COMMAND [OPTIONS]\n\nCommands:\n";
  for (const Command& command : commands) {
    text += fmt::format("  {:<20}{}\n", fmt::format("{} {}", command.name, command.operands),
                        command.summary);
  }
  return text +
         "\nExample:\n"
         "  bqworth init denormalise > model.toml\n"
         "  bqworth decide model.toml\n\n"
         "`bqworth COMMAND --help` shows a command's options.\n"
         "Exit codes: 0 done, 1 a gate failed, 2 bad usage or input, 3 cannot be judged.\n";
}

std::string command_help(const Command& command) {
  return fmt::format("{}\n\nUsage: bqworth {} {}{}[OPTIONS]\n\n{}\n\nExample:\n  {}\n{}",
                     command.summary, command.name, command.operands,
                     command.operands.empty() ? "" : " ",
                     fmt::join(wrapped(command.explanation, page_width), "\n"),
                     fmt::join(command.examples, "\n  "), options_help(command.options));
}

}  // namespace bqworth
