// A diff's verdict and its gate, in sentences.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/basis.hpp"
#include "report/diff/diff_report.hpp"

namespace bqworth {
namespace {

constexpr std::size_t items_named = 3;

std::string too_few_runs() {
  return fmt::format(
      "slot time from one run a side cannot be judged with fewer than {} matched items",
      Spread::fewest_items);
}

// "+$6.25 a run (+50%)"
std::string signed_change(const DiffView& view, std::size_t scenario) {
  const DiffTotal& total = view.result.scenarios[scenario].judged();
  return in_words(
      {with_sign(view.money(scenario)(total.change.value)),
       known(total.relative.value) ? with_sign(percent(total.relative.value.count())) : ""},
      view.period());
}

void say_change(Finding& finding, const DiffView& view, std::size_t scenario,
                const DiffTotal& total, std::string_view period) {
  const MoneyText money = view.money(scenario);
  const Estimate<Money>& change = total.change;
  const bool rises = change.value > Money(0);
  const std::string amount = in_words(gain_or_loss(negated(change), money, "adding"), period);
  const std::string from_to =
      known(total.relative.value)
          ? fmt::format("{} of the {} before", percent(std::abs(total.relative.value.count())),
                        money(total.before))
          : "all of it new";
  const char* verb = rises ? "adds" : "saves";
  if (change.value == Money(0) && !(change.low < change.high)) {
    finding.headline = fmt::format("No change{}: {}{}, before and after.",
                                   view.is_complete(scenario) ? "" : " in what can be compared",
                                   money(total.after), period);
    finding.tone = Tone::plain;
  } else if (!known(change.low)) {
    finding.headline =
        fmt::format("Not settled: it {} {}, {}, but {}.", verb, amount, from_to, too_few_runs());
  } else if (change.low > Money(0) || change.high < Money(0)) {
    finding.headline = fmt::format("The change {} {}, {}.", verb, amount, from_to);
    finding.tone = rises ? Tone::loss : Tone::saving;
  } else {
    finding.headline = fmt::format("Within the noise: it {} {}, {}.", verb, amount, from_to);
    finding.tone = Tone::plain;
  }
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
      if (edit_distance(ending(name), ending(own)) > 1) continue;
      return fmt::format(
          "the file of volumes has {}, which is no item, and lacks {}: correct it, or give both",
          in_quotes(name), in_quotes(own));
    }
  }
  return "";
}

std::string broken_sentence(const DiffView& view, std::size_t scenario) {
  const std::vector<const DiffItem*> items = view.broken_items();
  if (items.empty()) return "";
  Money before(0);
  for (const DiffItem* item : items) before += item->priced[scenario].before.cost();
  return fmt::format("{} failed or did not start{}", counted(items.size(), "item"),
                     before > Money(0)
                         ? fmt::format(", which cost {} a run before", view.money(scenario)(before))
                         : "");
}

std::string unpriced_sentence(const DiffView& view, std::size_t scenario) {
  const std::vector<std::string> names = view.names_of(scenario, Standing::unpriced);
  return names.empty()
             ? ""
             : fmt::format("{} ran but cannot be priced", listed(names, "and", items_named));
}

std::string unmatched_sentence(const DiffView& view, std::size_t scenario) {
  const std::vector<std::string> names = view.names_of(scenario, Standing::unmatched);
  if (names.empty()) return "";
  return fmt::format(
      "{} cannot be compared, and could add up to {}{}", listed(names, "and", items_named),
      view.money(scenario)(view.result.scenarios[scenario].judged().unmatched), view.period());
}

}  // namespace

Finding diff_finding(const DiffView& view, std::size_t scenario) {
  const PriceAccount& account = view.result.prices[scenario];
  if (account.unpriced()) return unpriced_finding(account, view.prices);
  const ScenarioDiff& totals = view.result.scenarios[scenario];
  Finding finding{
      scenario_label(account), "Nothing was measured that can be compared.", {}, Tone::doubt};
  if (totals.per_month && known(totals.per_month->change.value)) {
    say_change(finding, view, scenario, *totals.per_month, " a month");
    finding.support.push_back(
        fmt::format("One run of everything changes by {}.",
                    with_sign(view.money(scenario)(totals.per_run.change.value))));
  } else if (known(totals.per_run.change.value)) {
    say_change(finding, view, scenario, totals.per_run, " a run");
  }
  for (const std::string& gap :
       {unpriced_sentence(view, scenario), unmatched_sentence(view, scenario),
        broken_sentence(view, scenario)}) {
    if (gap.empty()) continue;
    finding.support.push_back(fmt::format("Not counted: {}.", gap));
    if (finding.tone != Tone::loss) finding.tone = Tone::doubt;
  }
  if (const auto count =
          std::ranges::count(view.result.items, ItemStatus::removed, &DiffItem::status);
      count > 0 && scenario == 0) {
    finding.support.push_back(
        fmt::format("Not a saving: {} that ran only before, so deleted or not selected.",
                    counted(static_cast<std::size_t>(count), "item")));
  }
  return finding;
}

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
