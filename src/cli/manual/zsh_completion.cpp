#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/manual/manual.hpp"

namespace bqworth {
namespace {

// The last line serves both a file in $fpath, which runs as _bqworth, and one that is sourced.
constexpr std::string_view zsh_script = R"(#compdef bqworth
# Completions for bqworth, from `bqworth --generate zsh`.
_bqworth() {{
  local -a commands=({commands})
  local command=''
  if ((CURRENT > 2)) && [[ $words[2] != -* ]]; then
    command=$words[2]
    shift words
    ((CURRENT--))
  fi
  case $command in
{cases}  esac
}}
if [[ $funcstack[1] == _bqworth ]]; then _bqworth "$@"; else compdef _bqworth bqworth; fi
)";

// For a part of a specification that stands in single quotes.
std::string zsh_text(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    if (letter == '\'') result += "'\\'";
    if (std::string_view("[]:\\").find(letter) != std::string_view::npos) result += '\\';
    result += letter;
  }
  return result;
}

std::string zsh_action(const std::vector<std::string>& choices, bool files) {
  if (choices.empty()) return files ? "_files" : " ";
  return files ? fmt::format("{{compadd {}; _files}}", fmt::join(choices, " "))
               : fmt::format("({})", fmt::join(choices, " "));
}

std::string zsh_case(std::string_view command, const std::vector<OptionSpec>& options,
                     std::string_view operands) {
  std::string text = fmt::format("    '{}') _arguments", command);
  for (const OptionSpec& option : options) {
    const bool valued = !option.value.empty();
    text +=
        fmt::format(" \\\n      '{}--{}{}[{}]", option.count == OptionSpec::Count::many ? "*" : "",
                    option.name, valued ? "=" : "", zsh_text(option.help));
    if (valued) {
      text += fmt::format(":{}:{}", zsh_text(option.value),
                          zsh_action(option.choices, takes_files(option)));
    }
    text += '\'';
  }
  if (!operands.empty()) text += fmt::format(" \\\n      '{}'", operands);
  return text + " ;;\n";
}

std::string zsh_operands(const Command& command) {
  if (command.operands.empty()) return "";
  const bool files = takes_files(command);
  return fmt::format("{}:{}:{}", files ? "*" : "1", zsh_text(command.operands),
                     zsh_action(command.choices, files));
}

}  // namespace

std::string zsh_completion(const std::vector<Command>& commands) {
  std::string described;
  std::string cases = zsh_case("", program_options(), "1:command:{_describe command commands}");
  for (const Command& command : commands) {
    described += fmt::format("\n    '{}:{}'", command.name, zsh_text(command.summary));
    cases += zsh_case(command.name, every_option(command), zsh_operands(command));
  }
  return fmt::format(zsh_script, fmt::arg("commands", described), fmt::arg("cases", cases));
}

}  // namespace bqworth
