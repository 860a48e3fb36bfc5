// The options that several commands share, turned into checked values.
#pragma once

#include <string>
#include <vector>

#include "analysis/runs/grouping.hpp"
#include "cli/command.hpp"
#include "engine/request_parts.hpp"
#include "stats/simulator.hpp"

namespace bqworth {

OptionGroup pricing_options();
OptionGroup run_choice_options();
OptionGroup sampling_options();

// Overrides that concern no scenario go to `others`; without it they are an error.
ScenarioRequest scenario_request(const Arguments& arguments,
                                 std::vector<Override>* others = nullptr);

Sampling sampling_of(const Arguments& arguments);
// Each key that the command line gives replaces that of `grouping`.
Grouping grouping_of(const Arguments& arguments, Grouping grouping = {});
// With --where and --column.
JobChoice job_choice(const Arguments& arguments, std::vector<std::string> paths);

// A whole number from `least` to `most`, or `fallback` when the option is not given.
std::size_t whole_number(const Arguments& arguments, std::string_view name, std::size_t least,
                         std::size_t most, std::size_t fallback);

}  // namespace bqworth
