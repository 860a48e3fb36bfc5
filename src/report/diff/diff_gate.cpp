// --fail-above: the increase must not be surely above the limit.
#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/diff/diff_report.hpp"

namespace bqworth {
namespace {

// "+$6.25 a run (+50%)"
std::string signed_change(const DiffView& view, std::size_t scenario) {
  const DiffTotal& total = view.result.scenarios[scenario].judged();
  return in_words(
      {with_sign(view.money(scenario)(total.change.value)),
       known(total.relative.value) ? with_sign(percent(total.relative.value.count())) : ""},
      view.period());
}

std::string limit_text(const DiffView& view, std::size_t scenario) {
  const IncreaseLimit& limit = view.request.limit;
  std::vector<std::string> parts;
  if (limit.share) parts.push_back(percent(limit.share->count()));
  if (limit.amount) parts.push_back(view.money(scenario)(*limit.amount).append(view.period()));
  return listed(parts);
}

// With two limits, an increase may be above one of them.
std::string within_text(const DiffView& view, std::size_t scenario) {
  const IncreaseLimit& limit = view.request.limit;
  const DiffTotal& total = view.result.scenarios[scenario].judged();
  if (limit.share && limit.amount) {
    const std::string share = percent(limit.share->count());
    const std::string amount = view.money(scenario)(*limit.amount).append(view.period());
    const bool over_amount = total.change.value > *limit.amount;
    if (over_amount || total.after > total.before * (1 + limit.share->count())) {
      return fmt::format("above {} but within {}, and it takes both to fail",
                         over_amount ? amount : share, over_amount ? share : amount);
    }
  }
  return "within the limit of " + limit_text(view, scenario);
}

// A name in the file of volumes that no item has, and that is nearly that of one which took "*".
std::string misspelt_volume(const DiffView& view) {
  const auto ending = [](const std::string& name) {
    return lower_case(name.substr(name.rfind('.') + 1));
  };
  constexpr std::size_t most_tried = 100;
  std::vector<std::string> unused = view.unused_volumes();
  unused.resize(std::min(unused.size(), most_tried));
  for (const DiffItem& item : view.result.items) {
    const std::string& own = item.matched.name;
    if (unused.empty() || view.request.volumes.entry_for(own) != Volumes::every_other) continue;
    for (const std::string& name : unused) {
      const std::size_t edits = edit_distance(ending(name), ending(own));
      const bool swapped = edits == 2 && std::ranges::is_permutation(ending(name), ending(own));
      if (edits > 1 && !swapped) continue;
      return fmt::format(
          "the file of volumes has {}, which is no item, and lacks {}: correct it, or give both",
          in_quotes(name), in_quotes(own));
    }
  }
  return "";
}

}  // namespace

Check diff_check(const DiffView& view, std::size_t scenario) {
  using enum Check::Outcome;
  const ScenarioDiff& totals = view.result.scenarios[scenario];
  const DiffTotal& total = totals.judged();
  const std::string& name = view.scenario(scenario).name;
  const std::string limit = limit_text(view, scenario);
  const auto check = [&](Check::Outcome outcome, const std::string& reason) {
    return Check{"increase above " + limit, name, outcome,
                 fmt::format("Under {}, {}.", name, reason)};
  };
  if (const std::string gap = unpriced_sentence(view, scenario); !gap.empty())
    return check(unjudged, gap);
  if (!known(totals.per_run.change.value))
    return check(unjudged, "nothing was measured that can be compared");
  if (const auto names = view.names_without_volume(); !names.empty())
    return check(unjudged, "no volume is given for " + listed(names, "or", items_named));
  if (const std::string doubt = misspelt_volume(view); !doubt.empty())
    return check(unjudged, doubt);
  if (!known(total.chance_above))
    return check(unjudged, too_few_runs() + ": run each side twice or more");

  const std::string change = signed_change(view, scenario);
  const double sure = view.sampling.confidence;
  if (total.chance_above >= sure) {
    return check(failed, fmt::format("{} is above the limit of {}{}", change, limit,
                                     total.change.low < total.change.high
                                         ? fmt::format(", {} sure",
                                                       chance(std::min(total.chance_above, 0.999)))
                                         : ""));
  }
  if (total.chance_above_with_unmatched >= sure)
    return check(unjudged, unmatched_sentence(view, scenario));
  if (!total.above_on_average) {
    const std::string broken = broken_sentence(view, scenario);
    return check(passed, fmt::format("{} is {}{}", change, within_text(view, scenario),
                                     broken.empty() ? "" : ". Not counted: " + broken));
  }
  return check(
      passed,
      fmt::format("{} is above the limit of {} with a chance of only {}; it takes {} to fail",
                  change, limit, chance(std::min(total.chance_above, sure - 0.01)), percent(sure)));
}

}  // namespace bqworth
