// What more runs would do for an unclear verdict, for `compare` and `decide` alike.
#pragma once

#include <string>

#include "analysis/runs/more_runs.hpp"
#include "report/figures.hpp"

namespace bqworth {

// `assumption` names what leaves the verdict open if measuring will not help.
std::string more_runs_sentence(const MoreRuns& more, const MoneyText& money,
                               std::string_view assumption = "");

Data data_of(const std::optional<MoreRuns>& more);

}  // namespace bqworth
