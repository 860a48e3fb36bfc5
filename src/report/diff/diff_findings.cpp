// A diff's verdict, in sentences.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/basis.hpp"
#include "report/diff/diff_report.hpp"

namespace bqworth {
namespace {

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

}  // namespace

std::string too_few_runs() {
  return fmt::format(
      "slot time from one run a side cannot be judged with fewer than {} matched items",
      Spread::fewest_items);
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

}  // namespace bqworth
