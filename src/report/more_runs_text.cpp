#include "report/more_runs_text.hpp"

#include <fmt/core.h>

#include <array>

#include "core/text.hpp"

namespace bqworth {

std::string more_runs_sentence(const MoreRuns& more, const MoneyText& money,
                               std::string_view assumption) {
  const std::string order =
      fmt::format("{}{}{}", counted(more.runs, "more run"), more.samples > 1 ? " in all" : "",
                  known(more.cost) ? fmt::format(", for {},", money(more.cost)) : "");
  switch (more.prospect) {
    case MoreRuns::Prospect::settles:
      return fmt::format("About {} should settle it.", order);
    case MoreRuns::Prospect::first_band:
      return fmt::format("{} would give it a band.", order);
    case MoreRuns::Prospect::too_many:
      break;
    case MoreRuns::Prospect::no_help:
      if (!assumption.empty())
        return fmt::format("Measuring more will not settle it: narrow down {}.", assumption);
  }
  return "The difference is too small to settle by measuring.";
}

Data data_of(const std::optional<MoreRuns>& more) {
  if (!more) return {};
  constexpr std::array prospects{"settles", "first-band", "too-many", "no-help"};
  return Data::object()
      .set("prospect", prospects.at(static_cast<std::size_t>(more->prospect)))
      .set("runs", more->runs > 0 ? Data(more->runs) : Data())
      .set("cost", more->cost);
}

}  // namespace bqworth
