#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/basis.hpp"
#include "report/compare/compare_report.hpp"
#include "report/more_runs_text.hpp"

namespace bqworth {
namespace {

constexpr std::size_t most_sentences = 3;

// One variant against the base, on one scenario's meter.
struct Contest {
  const VariantResult* variant;
  const VariantResult* base;
  const PricedVariant* priced;
  const Scenario* scenario;

  std::string name() const { return spoken(variant->sample.name); }
  std::string base_name() const { return spoken(base->sample.name); }
  bool replayed() const {
    return scenario->slot_cost == SlotCost::dedicated || scenario->slot_cost == SlotCost::history;
  }
  const char* meter() const {
    return scenario->on_demand() ? "billed bytes" : replayed() ? "slots charged" : "slot time";
  }
  // The ratio of the meter that the scenario pays for; unknown if the cost does not follow one.
  Estimate<Ratio> ratio() const {
    if (replayed()) return {};
    return scenario->on_demand() ? variant->billed.ratio : variant->slot_time.ratio;
  }
};

// "88.8% less", "4.21 times as much"
std::string change(Ratio ratio) {
  if (ratio > Ratio(2)) return figure(ratio.count()) + " times as much";
  if (ratio > Ratio(0) && ratio < Ratio(0.01)) return "1/" + figure(1 / ratio.count()) + " as much";
  return percent(std::abs(ratio.count() - 1)) + (ratio < Ratio(1) ? " less" : " more");
}

std::string money_at_stake(const Contest& contest) {
  const MoneyText money{contest.scenario->currency};
  const PricedVariant& priced = *contest.priced;
  const bool saves = priced.saving_per_run.value > Money(0);
  const auto amount = [&](const auto& saving, std::string_view after) {
    return in_words(banded(saves ? saving : negated(saving), money), after);
  };
  return fmt::format("{} {}", saves ? "saves" : "adds",
                     known(priced.saving_per_month.value)
                         ? amount(priced.saving_per_month, " a month")
                         : amount(priced.saving_per_run, " a run"));
}

std::string sure_sentence(const Contest& contest) {
  const Ratio ratio = contest.ratio().value;
  const bool cheaper = contest.priced->verdict == Verdict::cheaper;
  // Runs in different locations can cost more for the same use, or less.
  const bool follows_meter = !known(ratio) || (cheaper ? ratio < Ratio(1) : ratio > Ratio(1));
  return fmt::format(
      "{} is {} than {} {}{}. It {}.", contest.name(), cheaper ? "cheaper" : "costlier",
      contest.base_name(),
      follows_meter ? fmt::format("on {}", contest.meter()) : "at the rate that it pays",
      known(ratio) && follows_meter ? ": " + change(ratio) : "", money_at_stake(contest));
}

std::string unclear_sentence(const Contest& contest) {
  const Estimate<Money>& saving = contest.priced->saving_per_run;
  const Estimate<Ratio> ratio = contest.ratio();
  const std::string opening =
      fmt::format("Unclear whether {} is cheaper than {} on {}:", contest.name(),
                  contest.base_name(), contest.meter());
  if (!known(saving.value))
    return opening + (contest.replayed() ? " that needs their slot time and wall clock."
                                         : " the jobs do not show that meter.");
  if (!known(saving.low)) {
    return fmt::format("{} {}one run has no band, so the true difference could be any size.",
                       opening,
                       known(ratio.value) && ratio.value != Ratio(1)
                           ? fmt::format("it used {}, but ", change(ratio.value))
                           : "");
  }
  if (ratio.high > ratio.low * 100)
    return opening + " the runs are so few or scattered that the difference could be any size.";
  const MoneyText money{contest.scenario->currency};
  const Estimate<MoneyPerMonth>& monthly = contest.priced->saving_per_month;
  const bool by_month = known(monthly.low);
  const std::string stakes = fmt::format(
      "could save up to {} {} or add up to {}", by_month ? money(monthly.high) : money(saving.high),
      by_month ? "a month" : "a run",
      by_month ? money(negated(monthly).high) : money(negated(saving).high));
  if (!known(ratio.low)) return fmt::format("{} it {}.", opening, stakes);
  return fmt::format("{} anything from {} to {} could be hiding in the noise. It {}.", opening,
                     change(ratio.low), change(ratio.high), stakes);
}

std::string why_barred(const Contest& contest) {
  const VerdictBar bar = contest.variant->bar;
  const std::string base = contest.base_name();
  if (bar == VerdictBar::other_rows) return "it returns other rows than " + base;
  if (bar == VerdictBar::row_check_failed)
    return fmt::format("the check that it returns the rows of {} ended in an error", base);
  return fmt::format("every run of {} may be a cache hit", bar == VerdictBar::cached ? "it" : base);
}

std::string sentence(const Contest& contest) {
  if (contest.variant->bar != VerdictBar::none)
    return fmt::format("No verdict on {}: {}.", contest.name(), why_barred(contest));
  if (const std::optional<MoreRuns>& more = contest.priced->more_runs) {
    return fmt::format("{} {}", unclear_sentence(contest),
                       more_runs_sentence(*more, {contest.scenario->currency}));
  }
  if (contest.priced->verdict == Verdict::unclear) return unclear_sentence(contest);
  if (contest.priced->verdict != Verdict::same) return sure_sentence(contest);
  if (contest.scenario->slot_cost == SlotCost::prepaid)
    return fmt::format("On prepaid slots neither {} nor {} costs cash.", contest.name(),
                       contest.base_name());
  const bool same_bytes = contest.variant->billed.mean.value == contest.base->billed.mean.value;
  if (contest.scenario->on_demand() && same_bytes) {
    return fmt::format("{} and {} both bill {}, so on demand the saving is exactly zero.",
                       contest.name(), contest.base_name(), shown(contest.base->billed.mean.value));
  }
  return fmt::format("{} costs exactly the same as {} on {}.", contest.name(), contest.base_name(),
                     contest.meter());
}

std::string elsewhere_sentence(const Contest& contest) {
  const Money saving = contest.priced->saving_alone;
  const bool cheaper = contest.priced->verdict == Verdict::cheaper;
  const std::string alone =
      !known(saving)       ? "it cannot be judged without a wall clock"
      : saving == Money(0) ? "both are charged the same slots"
                           : fmt::format("it is {} {}", saving > Money(0) ? "cheaper" : "costlier",
                                         (saving > Money(0)) == cheaper ? "too" : "instead");
  return fmt::format("Running alone, {}; on prepaid slots neither costs cash.", alone);
}

}  // namespace

Finding compare_finding(const Comparison& comparison, std::size_t scenario,
                        const PriceAccount& account) {
  const VariantResult& base = comparison.variants.front();
  Finding finding{scenario_label(account), "", {}, Tone::plain};
  if (comparison.variants.size() == 1) {
    const Estimate<Money>& cost = base.priced[scenario].cost_per_run;
    finding.headline =
        known(cost.value)
            ? fmt::format("{} costs {}.", spoken(base.sample.name),
                          in_words(banded(cost, MoneyText{account.scenario.currency}), " a run"))
            : fmt::format("The jobs of {} do not show this meter.", spoken(base.sample.name));
    return finding;
  }

  std::vector<Contest> contests;
  for (const std::size_t index : comparison.rankings[scenario]) {
    const VariantResult& variant = comparison.variants[index];
    contests.push_back({&variant, &base, &variant.priced[scenario], &account.scenario});
  }
  constexpr std::array tones{Tone::saving, Tone::loss, Tone::plain, Tone::doubt};
  finding.tone = tones.at(static_cast<std::size_t>(contests.front().priced->verdict));
  finding.headline = sentence(contests.front());
  const Verdict verdict = contests.front().priced->verdict;
  if (account.assumes_overhead() && (verdict == Verdict::cheaper || verdict == Verdict::costlier))
    finding.support.push_back(elsewhere_sentence(contests.front()));
  for (std::size_t i = 1; i < std::min(contests.size(), most_sentences); ++i) {
    finding.support.push_back(sentence(contests[i]));
  }
  if (contests.size() > most_sentences) {
    finding.support.push_back(fmt::format(
        "The table has {}.", counted(contests.size() - most_sentences, "more variant")));
  }
  return finding;
}

}  // namespace bqworth
