#include "cli/manual/manual.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace bqworth {
namespace {

constexpr std::array generators{man_page, bash_completion, zsh_completion};

// In the order of `generators`.
std::vector<std::string> generated_kinds() { return {"man", "bash", "zsh"}; }

OptionSpec help_option() { return {"help", "", "show the usage and an example"}; }

}  // namespace

std::string generated_file(const std::vector<std::string>& words,
                           const std::vector<Command>& commands) {
  if (words.size() != 1)
    throw InputError({"--generate"}, "it takes one word",
                     "Give " + listed(generated_kinds(), "or"));
  const Setting kind = option_setting("generate", words.front());
  return generators.at(kind.choice(generated_kinds()))(commands);
}

std::vector<OptionSpec> program_options() {
  return {help_option(),
          {"version", "", "print the version"},
          {"generate", "man|bash|zsh", "print the man page, or the completions for a shell",
           OptionSpec::Count::once, generated_kinds()}};
}

std::vector<OptionSpec> every_option(const Command& command) {
  std::vector<OptionSpec> options;
  for (const OptionGroup& group : command.options)
    options.insert(options.end(), group.options.begin(), group.options.end());
  options.push_back(help_option());
  return options;
}

bool takes_files(const OptionSpec& option) {
  return std::ranges::any_of(
      std::array{"FILE", "FOLDER", "DIR", "JOBS", "SCENARIO", "."},
      [&](const char* part) { return option.value.find(part) != std::string_view::npos; });
}

bool takes_files(const Command& command) {
  return !command.operands.empty() && command.choices.empty();
}

}  // namespace bqworth
