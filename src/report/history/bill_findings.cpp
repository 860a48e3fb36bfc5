// The sentences of a bill: what to do, what the jobs did, and how the budget stands.
#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/basis.hpp"
#include "report/history/bill_report.hpp"
#include "report/history/history_basis.hpp"

namespace bqworth {
namespace {

// "$410 a month ($380 to $450)"
std::string month_text(const PricedHistory& way, const MoneyText& money) {
  return way.at_least() ? fmt::format("at least {} a month", money(way.monthly.value))
                        : in_words(banded(way.monthly, money), " a month");
}

// "$48.80 for 39 hours, or $913 a month ($850 to $980)"
std::string cost_and_month(const BillResult& result, const PricedHistory& way) {
  const MoneyText money = money_of(result.bill);
  std::string text = cost_text(way, money) + for_period(result.history);
  if (!known(way.monthly.value)) return text;
  if (!way.too_slow()) return fmt::format("{}, or {}", text, month_text(way, money));
  return fmt::format("{}, or {} a month, if the work can wait for slots", text,
                     money(way.monthly.value));
}

void add_saving(Finding& finding, const BillResult& result) {
  const PricedHistory& way = *result.verdict.way;
  const PricedHistory& today = result.bill.current();
  const std::vector<ReservationBill>& reservations = result.bill.reservations;
  const MoneyText money = money_of(result.bill);
  const bool saves = result.verdict.saving > Money(0);
  const double sign = saves ? 1 : -1;
  const MoneyPerMonth monthly = (today.monthly.value - way.monthly.value) * sign;
  finding.tone = saves ? Tone::saving : Tone::loss;
  finding.support.push_back(fmt::format(
      "That is {}{} {} than the {} that it costs {}{}.",
      (saves ? today : way).at_least() ? "at least " : "", money(result.verdict.saving * sign),
      saves ? "less" : "more", money(today.cost.value),
      reservations.empty() ? "on demand today" : "today",
      monthly > MoneyPerMonth(0) ? fmt::format(": about {} a month", money(monthly)) : ""));
  if (saves && std::ranges::any_of(reservations, [](const ReservationBill& own) {
        return own.committed > MoneyPerMonth(0);
      }))
    finding.support.emplace_back("Today's commitment is owed until it ends, so save only then.");
}

// Why no way of paying can be called the cheapest; empty if that is not the verdict.
std::string obstacle_text(const BillResult& result) {
  using enum BillVerdict::Kind;
  const BillVerdict& verdict = result.verdict;
  const PricedHistory& way = *verdict.way;
  if (verdict.kind == jobs_missing)
    return "Jobs may be missing, so no way of paying can be called the cheapest.";
  if (const auto& cut = result.history.cut) {
    return fmt::format(
        "The dates cut through {}. Slots are charged as they are used and bytes "
        "when a job ends, so the ways of paying cannot be compared.",
        counted(cut->jobs, "job"));
  }
  if (verdict.kind == figures_missing) {
    const bool bytes = way.without_bytes.matters();
    return fmt::format(
        "The {} of {} are not known, so it may be much more{}.", bytes ? "billed bytes" : "slots",
        counted((bytes ? way.without_bytes : way.without_slots).jobs, "job"),
        result.bill.scenarios().size() > 1 ? ", and no way of paying can be called the cheapest"
                                           : "");
  }
  if (verdict.kind != maximum_too_small) return "";
  return fmt::format(
      "{} would cost {}, but its maximum is too small for them. `bqworth plan` finds one that "
      "fits.",
      verdict.too_slow->name, cost_text(*verdict.too_slow, money_of(result.bill)));
}

Finding verdict_finding(const BillResult& result) {
  const BillVerdict& verdict = result.verdict;
  const PricedHistory& way = *verdict.way;
  const std::string cost = cost_and_month(result, way);
  Finding finding{way.account ? scenario_label(*way.account) : way.name,
                  fmt::format("These jobs cost {}.", cost),
                  {}};
  if (verdict.kind == BillVerdict::Kind::keep) {
    const bool all_priced = std::ranges::all_of(result.bill.scenarios(), &PricedHistory::is_priced);
    finding.headline =
        fmt::format("Keep paying as you do: no other way that {} is cheaper than {}.",
                    all_priced ? "fits" : "has a price", cost);
  } else if (verdict.kind == BillVerdict::Kind::cheapest) {
    finding.headline = fmt::format("Of the ways priced, {} is the cheapest: {}.", way.name, cost);
  }
  const std::string obstacle = obstacle_text(result);
  if (!obstacle.empty()) finding.support.push_back(obstacle);
  if (known(verdict.saving) && verdict.saving != Money(0)) add_saving(finding, result);
  if (way.slot_quota > 0) finding.support.push_back(quota_sentence(way.slot_quota));
  if (verdict.is_advice()) {
    finding.support.push_back(
        verdict.sure ? "`bqworth plan` tries other settings and commitments, which may cost less."
                     : unsure_sentence(result.history));
  }
  if (!obstacle.empty() || (verdict.is_advice() && !verdict.sure)) finding.tone = Tone::doubt;
  return finding;
}

std::string budget_reason_text(const BudgetCheck& check, const BillResult& result) {
  const MoneyText money = money_of(result.bill);
  const std::string month = month_text(*check.way, money);
  switch (check.reason) {
    case BudgetCheck::Reason::no_month:
      return "the jobs do not give a month to project";
    case BudgetCheck::Reason::under_a_week:
      return month +
             " rests on under a week of jobs. Export more, or give the whole period that they "
             "cover with --from and --to";
    case BudgetCheck::Reason::cannot_run:
      return "some of these jobs could not run";
    case BudgetCheck::Reason::incomplete:
      return fmt::format(
          "the cost is {}, but that leaves out {}", month,
          counted(check.way->without_bytes.jobs + check.way->without_slots.jobs, "job"));
    default:
      return fmt::format("{} is {} the budget of {}", month,
                         check.reason == BudgetCheck::Reason::over ? "over" : "within",
                         money(result.budget));
  }
}

std::string trend(const BillResult& result) {
  constexpr std::size_t week = 7;
  const MoneyText money = money_of(result.bill);
  const std::vector<std::size_t> whole = whole_days(result.history);
  const std::vector<Money>& costs = result.verdict.lead->by_day;
  // A backlog piles up in the last day.
  if (whole.size() < 2 || !known(costs.front()) || result.verdict.lead->too_slow()) return "";
  const auto dearest =
      static_cast<std::size_t>(std::max_element(costs.begin(), costs.end() - 1) - costs.begin());
  std::string text =
      fmt::format("The costliest day{} was {}, at {}.",
                  result.verdict.lead->is_today ? "" : " under " + result.verdict.lead->name,
                  result.bill.days[dearest].name, money(costs[dearest]));
  if (whole.size() < 2 * week) return text;
  Money last(0);
  Money before(0);
  for (std::size_t back = 0; back < 2 * week; ++back) {
    (back < week ? last : before) += costs[whole[whole.size() - 1 - back]];
  }
  return fmt::format("{} The last week cost {}, and the week before {}.", text, money(last),
                     money(before));
}

Finding work_done(const BillResult& result) {
  const JobTotals& totals = result.bill.total;
  std::vector<std::string> meters;
  if (known(totals.billed.value()))
    meters.push_back(shown(Bytes(totals.billed.value())) + " billed");
  if (known(totals.slot_ms.value()))
    meters.push_back(shown(SlotTime(totals.slot_ms.value())) + " used");
  if (totals.shuffled.any_known())
    meters.push_back(shown(Bytes(totals.shuffled.known_part())) + " shuffled");
  if (totals.spilled.any_known())
    meters.push_back(shown(Bytes(totals.spilled.known_part())) + " spilled");
  Finding finding{"work", listed(meters) + ".", {}};
  if (totals.cache_hits > 0) {
    finding.headline +=
        fmt::format(" {} of queries hit the cache.", percent(totals.cache_hit_rate()));
  }
  if (totals.failed > 0)
    finding.headline += fmt::format(" {} failed.", counted(totals.failed, "job"));
  if (std::string days = trend(result); !days.empty()) finding.support.push_back(std::move(days));
  return finding;
}

}  // namespace

std::vector<Finding> bill_findings(const BillResult& result) {
  return {verdict_finding(result), work_done(result)};
}

std::vector<Check> budget_checks(const BillResult& result) {
  std::vector<Check> checks;
  for (const BudgetCheck& check : result.checks) {
    checks.push_back(worded(check, "a month within " + money_of(result.bill)(result.budget),
                            check.way->name, budget_reason_text(check, result)));
  }
  return checks;
}

}  // namespace bqworth
