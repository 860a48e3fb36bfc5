#include "cli/history_options.hpp"

#include <fmt/core.h>

#include "analysis/runs/grouping.hpp"
#include "cli/common_options.hpp"
#include "input/dates.hpp"

namespace bqworth {

OptionGroup history_options() {
  constexpr auto repeated = OptionSpec::Count::many;
  return {"Jobs (a KEY is a column, label:NAME, query, table, joins, writes or file)",
          {{"from", "DATE|TIME", "the first day, in Pacific time, or a moment"},
           {"to", "DATE|TIME", "the last day, or the first moment to leave out"},
           {"where", "KEY=VALUE", "keep only these jobs; != leaves them out; ~ takes a * pattern",
            repeated},
           {"column", "FIELD=HEADER[:UNIT]", "read a field from a column of your own", repeated}}};
}

HistoryRequest history_request(const Invocation& invocation, std::string_view command,
                               std::string_view group_option) {
  const Arguments& arguments = invocation.arguments;
  if (arguments.operands().empty()) {
    throw InputError({}, fmt::format("{} needs a file of jobs", command),
                     "`bqworth sql jobs` prints the command that exports one");
  }
  HistoryRequest request{job_choice(arguments, arguments.operands()),
                         {},
                         scenario_request(arguments),
                         sampling_of(arguments)};
  Bounds& bounds = request.bounds;
  if (const auto from = arguments.setting("from")) bounds.from = moment_of(*from, DayEdge::start);
  if (const auto to = arguments.setting("to")) {
    bounds.to = moment_of(*to, DayEdge::end);
    if (bounds.span().empty()) to->refuse("is not after --from", "Give the earlier one to --from");
  }
  if (const auto key = arguments.setting(group_option))
    request.group_by = grouping_key(key->text, key->origin);
  request.for_charts = invocation.extras.charts;
  return request;
}

}  // namespace bqworth
