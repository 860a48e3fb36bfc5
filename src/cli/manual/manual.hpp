// The man page and the shells' completions, made from the commands and their options.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"

namespace bqworth {

// What --generate prints; `words` are those after it.
std::string generated_file(const std::vector<std::string>& words,
                           const std::vector<Command>& commands);

std::string man_page(const std::vector<Command>& commands);
std::string bash_completion(const std::vector<Command>& commands);
std::string zsh_completion(const std::vector<Command>& commands);

// The options that stand in place of a command.
std::vector<OptionSpec> program_options();
// A command's options in one list, with --help.
std::vector<OptionSpec> every_option(const Command& command);

// Whether a shell should offer files. The value's name in the help, such as FILE, says so.
bool takes_files(const OptionSpec& option);
// Operands are files unless the command lists their choices.
bool takes_files(const Command& command);

}  // namespace bqworth
