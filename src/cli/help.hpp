// The text of --help.
#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

namespace bqworth {

std::string program_help(const std::vector<Command>& commands);
std::string command_help(const Command& command);

}  // namespace bqworth
