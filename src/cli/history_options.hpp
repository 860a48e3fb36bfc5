// The options of the commands that price a history, turned into a request.
#pragma once

#include <string_view>

#include "cli/command.hpp"
#include "engine/history_request.hpp"

namespace bqworth {

OptionGroup history_options();

// `command` needs at least one operand. `group_option` names the key to group by.
HistoryRequest history_request(const Invocation& invocation, std::string_view command,
                               std::string_view group_option);

}  // namespace bqworth
