#include "report/history/bill_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/basis.hpp"
#include "report/history/history_basis.hpp"
#include "report/short_hashes.hpp"

namespace bqworth {
namespace {

void add_current_notes(Notes& notes, const BillResult& result) {
  const MoneyText money = money_of(result.bill);
  std::vector<std::string> unset;
  for (const ReservationBill& own : result.bill.reservations) {
    if (!own.scenario) unset.push_back(own.name);
    if (own.committed > MoneyPerMonth(0)) {
      const auto& ends = own.scenario->commitment_ends;
      notes.push_back({"commitment-held",
                       fmt::format("{} is committed to {} a month {}, whichever way you pay.",
                                   own.name, money(own.committed),
                                   ends ? fmt::format("until {}: {} more after this history",
                                                      date_text(*ends), money(own.still_owed))
                                        : "until a date that commitment_ends can give")});
    }
    if (own.actual && own.actual->coverage < 0.99) {
      notes.push_back({"partial-actual", fmt::format("The timeline of {} covers {} of the period.",
                                                     own.name, percent(own.actual->coverage))});
    }
  }
  if (result.bill.jobs_without_meter > 0) {
    notes.push_back(
        {"meter-unknown",
         fmt::format("Today's cost is unknown, as the files do not say how {} paid for. "
                     "Export reservation_id, and the statements of scripts.",
                     counted(result.bill.jobs_without_meter, "job was", "jobs were"))});
  }
  if (unset.empty()) return;
  notes.push_back({"current-unknown",
                   fmt::format("Today's cost is unknown without the settings of {}. Give each with "
                               "--current RESERVATION=SCENARIO.",
                               listed(unset, "and", 5))});
}

void add_replay_notes(Report& report, const BillResult& result) {
  const Bill& bill = result.bill;
  UnpricedJobs missing = bill.current().without_slots;
  bool replayed = bill.current().slots.has_value();
  for (const PricedHistory& way : bill.scenarios()) {
    if (way.without_slots.jobs > 0) missing = way.without_slots;
    if (!way.account || !way.is_priced()) continue;
    const Scenario& scenario = way.account->scenario;
    replayed = replayed || way.slots;
    if (!way.lacks.empty()) add_once(report.notes, lacking_note(scenario.compute, way.lacks));
    if (&way == result.verdict.best_fit) add_unseen_limits_note(report.notes, scenario.compute);
    if (way.too_slow()) {
      report.notes.push_back(
          {"too-slow",
           fmt::format("{} is ruled out: at {} slots, 5% of the work waits more than {}.", way.name,
                       figure(capacity_of(scenario.reservation)), shown(tolerable_delay))});
    }
    const bool standing =
        standing_slots(scenario.reservation) > 0 || scenario.spend.hourly > Money(0);
    if (bill.pools > 1 && standing) {
      report.notes.push_back(
          {"several-reservations",
           fmt::format("{} pays its baseline and commitment in each of {}. Keep one with --where "
                       "location=NAME.",
                       way.name, counted(bill.pools, "location"))});
    }
  }
  if (missing.jobs > 0) report.notes.push_back(missing_load_note(missing));
  if (replayed) add_spread_note(report, result.history);
}

void add_bill_notes(Report& report, const BillResult& result) {
  const Bill& bill = result.bill;
  Notes& notes = report.notes;
  if (bill.total.dry_runs > 0) {
    notes.push_back({"dry-runs", fmt::format("A dry run is free, so nothing is charged for {}.",
                                             counted(bill.total.dry_runs, "job"))});
  }
  if (std::ranges::any_of(bill.accounts, [](const PriceAccount& account) {
        return account.scenario.free_tier && account.scenario.on_demand();
      })) {
    notes.push_back({"free-tier",
                     "Assumed: these jobs get the billing account's whole free TiB, in each "
                     "calendar month that they touch."});
  }
  if (known(result.history.represents) && whole_days(result.history).size() < days_for_a_band) {
    notes.push_back({"no-band", fmt::format("The month is a rough figure: it takes {} whole days "
                                            "to see how days vary and to give it a band.",
                                            days_for_a_band)});
  }
  add_current_notes(notes, result);
  add_replay_notes(report, result);
}

}  // namespace

std::vector<std::reference_wrapper<const PricedHistory>> ways_shown(const Bill& bill) {
  std::vector<std::reference_wrapper<const PricedHistory>> ways(bill.scenarios().begin(),
                                                                bill.scenarios().end());
  const PricedHistory& current = bill.current();
  if (current.is_today && (current.is_priced() || !bill.reservations.empty()))
    ways.insert(ways.begin(), current);
  std::ranges::stable_sort(ways, {}, [](const PricedHistory& way) {
    return way.is_priced() ? way.cost.value.count() : infinity;
  });
  return ways;
}

std::string way_label(const PricedHistory& way) {
  return way.name + (way.is_today && way.account ? " (current)"
                     : way.ruled_out()           ? " (ruled out)"
                                                 : "");
}

std::string cost_text(const PricedHistory& way, const MoneyText& money) {
  return (way.at_least() && way.is_priced() ? "at least " : "") + money(way.cost.value);
}

Report bill_report(const BillResult& result, std::size_t top, Extras extras) {
  const Bill& bill = result.bill;
  Report report{"bill", "The cost of " + counted(bill.total.jobs, "job"), {}, {}, {}, {}};
  report.sections.emplace_back().findings = bill_findings(result);
  if (extras.charts) report.sections.back().charts = bill_charts(result);
  add_bill_tables(report, result, top, extras);
  add_history(report, result.history, bill.total.jobs);
  append(report.notes, price_notes(bill.accounts, result.prices));
  add_bill_notes(report, result);
  add_prices(report, bill.accounts, result.prices);
  if (std::ranges::any_of(bill.scenarios(), [](const PricedHistory& way) {
        return way.monthly.low < way.monthly.high || way.cost.low < way.cost.high;
      })) {
    add_sampling(report, result.sampling);
  }
  report.checks = budget_checks(result);
  shorten_hashes(report, result.history.account);
  return report;
}

}  // namespace bqworth
