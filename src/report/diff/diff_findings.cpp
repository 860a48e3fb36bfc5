// A diff's verdict, in sentences.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/basis.hpp"
#include "report/diff/diff_report.hpp"

namespace bqworth {
namespace {

void say_change(Finding& finding, const DiffResult& result, std::size_t scenario,
                const DiffTotal& total, std::string_view period) {
  const MoneyText money = money_of(result, scenario);
  const Estimate<Money>& change = total.change;
  const bool rises = change.value > Money(0);
  const std::string amount = in_words(gain_or_loss(negated(change), money, "adding"), period);
  const std::string from_to =
      known(total.relative.value)
          ? fmt::format("{} of the {} before", percent(std::abs(total.relative.value.count())),
                        money(total.before))
          : "all of it new";
  const char* verb = rises ? "adds" : "saves";
  const DiffVerdict verdict = result.scenarios[scenario].verdict;
  if (verdict == DiffVerdict::no_change) {
    finding.headline =
        fmt::format("No change{}: {}{}, before and after.",
                    result.scenarios[scenario].complete ? "" : " in what can be compared",
                    money(total.after), period);
    finding.tone = Tone::plain;
  } else if (verdict != DiffVerdict::within_noise) {
    finding.headline = fmt::format("The change {} {}, {}.", verb, amount, from_to);
    finding.tone = rises ? Tone::loss : Tone::saving;
  } else {
    finding.headline = fmt::format("Within the noise: it {} {}, {}.", verb, amount, from_to);
    finding.tone = Tone::plain;
  }
}

}  // namespace

std::string broken_sentence(const DiffResult& result, std::size_t scenario) {
  std::size_t count = 0;
  Money before(0);
  for (const DiffItem& item : result.items) {
    if (!item.broken() || item.priced[scenario].standing == Standing::open) continue;
    ++count;
    before += item.priced[scenario].before.cost();
  }
  if (count == 0) return "";
  return fmt::format("{} failed or did not start{}", counted(count, "item"),
                     before > Money(0) ? fmt::format(", which cost {} a run before",
                                                     money_of(result, scenario)(before))
                                       : "");
}

Finding diff_finding(const DiffResult& result, std::size_t scenario) {
  const PriceAccount& account = result.prices[scenario];
  if (account.unpriced()) return unpriced_finding(account, result.price_list);
  const ScenarioDiff& totals = result.scenarios[scenario];
  Finding finding{
      scenario_label(account), "Nothing was measured that can be compared.", {}, Tone::doubt};
  if (result.sides.nothing_ran) {
    finding.headline = "No change: dbt selected nothing that had a query to run.";
    finding.tone = Tone::plain;
  } else if (totals.per_month && known(totals.per_month->change.value)) {
    say_change(finding, result, scenario, *totals.per_month, " a month");
    if (!result.terms.volumes.measured) {
      finding.support.push_back(
          fmt::format("One run of everything changes by {}.",
                      with_sign(money_of(result, scenario)(totals.per_run.change.value))));
    }
  } else if (known(totals.per_run.change.value)) {
    say_change(finding, result, scenario, totals.per_run, " a run");
  }
  if (scenario == 0 && result.uneven_runs) {
    finding.support.emplace_back(
        "That takes each item to run as often as before, but the numbers of runs differ.");
  }
  if (result.covered.too_short) {
    finding.support.emplace_back("Not settled: a side covers less than a week.");
    finding.tone = Tone::doubt;
  }
  for (const GapText& text : gap_texts(result, scenario)) finding.support.push_back(text.what);
  if (const std::string broken = broken_sentence(result, scenario); !broken.empty())
    finding.support.push_back(fmt::format("Not counted: {}.", broken));
  if (!totals.complete && finding.tone != Tone::loss) finding.tone = Tone::doubt;
  const auto only_before = [&](const DiffItem& item) {
    return item.status == ItemStatus::removed && !item.priced[scenario].counts();
  };
  if (const auto count = std::ranges::count_if(result.items, only_before);
      count > 0 && scenario == 0) {
    finding.support.push_back(
        fmt::format("Not a saving: {} that ran only before, so deleted or not selected.",
                    counted(static_cast<std::size_t>(count), "item")));
  }
  return finding;
}

}  // namespace bqworth
