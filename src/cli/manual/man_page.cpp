#include <fmt/format.h>

#include <array>

#include "cli/manual/manual.hpp"
#include "core/version.hpp"

namespace bqworth {
namespace {

constexpr std::string_view page = R"(.TH BQWORTH 1 "" "bqworth {version}" "User Commands"
.nh
.ad l
.SH NAME
bqworth \- is a change to a BigQuery workload worth it?
.SH SYNOPSIS
.B bqworth
.I COMMAND
.RI [ OPTIONS ]
.SH DESCRIPTION
.B bqworth
takes measured jobs and ways of paying, and gives expected costs, break-even query counts and
Monte Carlo bands.
Results go to standard output, and all else to standard error.
.SH OPTIONS
{options}.SH COMMANDS
{commands}.SH EXIT STATUS
.TP
0
Done, or the gate passed.
.TP
1
The gate failed.
.TP
2
Bad usage or input, or the report could not be written.
.TP
3
The gate cannot be judged.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off, unless it is empty.
.SH FILES
Under the prefix of the installation, such as
.IR /usr :
.TP
.I share/doc/bqworth
The full manual, from README.md on.
.TP
.I share/bqworth/models
Example models, and the jobs that they use.
)";

// Text for roff, with the characters that a shell needs left as they are typed.
std::string roff(std::string_view text) {
  constexpr std::string_view special = R"(\-'`~^")";
  constexpr std::array escapes{"\\(rs", "\\-", "\\(aq", "\\(ga", "\\(ti", "\\(ha", "\\(dq"};
  std::string result = text.starts_with('.') ? "\\&" : "";
  for (const char letter : text) {
    const std::size_t at = special.find(letter);
    result += at == std::string_view::npos ? std::string_view(&letter, 1) : escapes.at(at);
  }
  return result;
}

std::string man_options(const std::vector<OptionSpec>& options) {
  std::string text;
  for (const OptionSpec& option : options) {
    text += fmt::format(".TP\n\\fB\\-\\-{}\\fR", roff(option.name));
    if (!option.value.empty()) text += fmt::format(" \\fI{}\\fR", roff(option.value));
    if (option.count == OptionSpec::Count::many) text += " (repeatable)";
    text += fmt::format("\n{}\n", roff(option.help));
  }
  return text;
}

std::string man_command(const Command& command) {
  std::string text =
      fmt::format(".SS bqworth {} {}\n{}\n.PP\n{}\n.PP\n.RS 4\n", command.name,
                  roff(command.operands), roff(command.summary), roff(command.explanation));
  for (const std::string_view example : command.examples)
    text += fmt::format("{}\n.br\n", roff(example));
  text += ".RE\n";
  for (const auto& [title, options] : command.options)
    text += fmt::format(".PP\n{}:\n.RS 4\n{}.RE\n", roff(title), man_options(options));
  return text;
}

}  // namespace

std::string man_page(const std::vector<Command>& commands) {
  std::string sections;
  for (const Command& command : commands) sections += man_command(command);
  return fmt::format(page, fmt::arg("version", version()),
                     fmt::arg("options", man_options(program_options())),
                     fmt::arg("commands", sections));
}

}  // namespace bqworth
