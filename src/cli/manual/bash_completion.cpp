#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/manual/manual.hpp"

namespace bqworth {
namespace {

// It needs nothing from the bash-completion package.
constexpr std::string_view bash_script =
    R"(# Completions for bqworth, from `bqworth --generate bash`.
_bqworth() {{
  local word=$2 before=$3 command='' options='' choices='' files=false
  # Bash splits --name=value at the sign.
  [[ $before != = ]] || before=${{COMP_WORDS[COMP_CWORD - 2]}}
  ((COMP_CWORD == 1)) || [[ ${{COMP_WORDS[1]}} == -* ]] || command=${{COMP_WORDS[1]}}
  case "$command $before" in
{}  esac
  [[ $word != -* ]] || choices=$options
  # Bash offers files when no choice fits.
  if $files; then compopt -o default; fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}}
complete -F _bqworth bqworth
)";

// The cases for each option's value, and then for any other word.
std::string bash_cases(std::string_view command, const std::vector<OptionSpec>& options,
                       const std::vector<std::string>& choices, bool files) {
  std::string text;
  std::vector<std::string_view> names;
  for (const OptionSpec& option : options) {
    names.push_back(option.name);
    if (option.value.empty()) continue;
    text += fmt::format("    '{} --{}') choices='{}' files={} ;;\n", command, option.name,
                        fmt::join(option.choices, " "), takes_files(option));
  }
  return text + fmt::format("    '{} '*) choices='{}' files={} options='--{}' ;;\n", command,
                            fmt::join(choices, " "), files, fmt::join(names, " --"));
}

}  // namespace

std::string bash_completion(const std::vector<Command>& commands) {
  std::string cases;
  std::vector<std::string> names;
  for (const Command& command : commands) {
    names.emplace_back(command.name);
    cases += bash_cases(command.name, every_option(command), command.choices, takes_files(command));
  }
  return fmt::format(bash_script, cases + bash_cases("", program_options(), names, false));
}

}  // namespace bqworth
