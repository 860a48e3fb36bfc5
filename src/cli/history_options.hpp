// The options of the commands that price a history, turned into checked values.
#pragma once

#include <optional>
#include <string_view>

#include "analysis/pricing_context.hpp"
#include "cli/command.hpp"
#include "input/jobs/read_jobs.hpp"
#include "pricing/capacity/job_load.hpp"

namespace bqworth {

OptionGroup history_options();

// Without --scenario, the built-in scenarios named in `defaults`.
PricingContext history_pricing(Invocation& invocation, std::vector<std::string> defaults);

Bounds bounds_of(const Arguments& arguments);

// The key that an option names. "query" is the normalised hash, not the text.
std::optional<JobKey> group_key(const Arguments& arguments, std::string_view option);

// For the operands, which `command` needs at least one of.
JobRequest history_request(Invocation& invocation, std::string_view command);

}  // namespace bqworth
