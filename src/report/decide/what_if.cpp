// What drives a decision and where it flips.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/decide/decide_report.hpp"

namespace bqworth {
namespace {

constexpr std::size_t most_named = 3;
constexpr double least_share_named = 0.01;
constexpr double farthest_flip_named = 10;  // times today's value

// "star join below 471 a month, wide table above"
std::string bests_along(const Flip& flip, const ScenarioView& view) {
  const auto name = [&](std::size_t option) {
    return view.name_with_warning(option, view.result.options[option].unsafe);
  };
  const char* among = flip.partial ? ", of the options whose cost is known" : "";
  std::string text = name(flip.lowest);
  if (flip.changes.empty()) return text + " at any value" + among;
  for (const auto& [at, above] : flip.changes) {
    text +=
        fmt::format(" below {}, {}", value_in_words(at, flip.dimension, view.money), name(above));
  }
  return text + " above" + among;
}

struct NearFlip {
  double distance;
  std::string text;
};

std::optional<NearFlip> nearest_change(const Flip& flip, const ScenarioView& view) {
  std::optional<NearFlip> nearest;
  for (const Flip::Change& change : flip.changes) {
    if (change.at < flip.least_plausible) continue;
    const double distance = std::max(change.at / flip.now, flip.now / change.at);
    if (!(distance <= (nearest ? nearest->distance : farthest_flip_named))) continue;
    nearest = {distance, fmt::format("{} is {} {}", view.words(flip.path),
                                     change.at > flip.now ? "over" : "under",
                                     value_in_words(change.at, flip.dimension, view.money))};
  }
  return nearest;
}

}  // namespace

std::string drivers_sentence(const ScenarioView& view, const Proposal& proposal) {
  std::vector<std::string> named;
  for (const Driver& driver : proposal.drivers) {
    if (named.size() == most_named || driver.share < least_share_named) break;
    named.push_back(fmt::format("{} ({})", view.words(driver.stream), chance(driver.share)));
  }
  return named.empty() ? "" : fmt::format("Matters most: {}.", fmt::join(named, ", "));
}

std::string flips_sentence(const ScenarioView& view) {
  std::vector<NearFlip> near;
  for (const Flip& flip : view.result.flips) {
    if (flip.partial && known(flip.now)) continue;
    // With two options the break-even has said it already.
    if (flip.dimension == Volume::dimension && view.result.options.size() == 2) continue;
    if (!known(flip.now) && flip.dimension == Money::dimension) {
      return fmt::format("By {}, the best is {}.", view.words(flip.path), bests_along(flip, view));
    }
    if (const auto change = nearest_change(flip, view)) near.push_back(*change);
  }
  std::ranges::stable_sort(near, {}, &NearFlip::distance);
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < std::min(near.size(), most_named); ++i) texts.push_back(near[i].text);
  return texts.empty() ? "" : fmt::format("The best option changes if {}.", listed(texts, "or"));
}

std::string elsewhere_sentence(const ScenarioView& view) {
  const ScenarioResult& result = view.result;
  if (!result.elsewhere || !result.best) return "";
  const auto [alone, prepaid] = *result.elsewhere;
  const auto name = [&](std::optional<std::size_t> option) {
    return result.options[option.value_or(0)].name;
  };
  if (alone && alone == prepaid) {
    return fmt::format("For queries that run alone, and on prepaid slots, {} is {}.", name(alone),
                       alone == result.best ? "best too" : "best instead");
  }
  const auto best = [&](std::optional<std::size_t> option) {
    return option ? fmt::format("{} is best{}", name(option), option == result.best ? " too" : "")
                  : "the best is not known without each job's wall clock";
  };
  return fmt::format("For queries that run alone, {}; on prepaid slots, {}.", best(alone),
                     best(prepaid));
}

Table flips_table(const ScenarioView& view) {
  Table table{fmt::format("Flip points, {}", view.scenario.name),
              {{"Key"}, {"Now", Table::right}, {"Best on average"}},
              {}};
  for (const Flip& flip : view.result.flips) {
    table.rows.push_back(
        {flip.path, value_in_words(flip.now, flip.dimension, view.money), bests_along(flip, view)});
  }
  if (const double even = view.result.slot_hours_per_tib; known(even)) {
    table.rows.push_back(
        {"slot-hours that a query uses for a TiB", "",
         fmt::format("{} below {}, on demand above", view.scenario.name, figure(even))});
  }
  return table;
}

}  // namespace bqworth
