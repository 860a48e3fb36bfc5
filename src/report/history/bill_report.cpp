#include "report/history/bill_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "core/text.hpp"
#include "report/basis.hpp"
#include "report/history/history_basis.hpp"

namespace bqworth {
namespace {

std::vector<std::size_t> by_spend(const Bill& bill, const PricedHistory& lead) {
  std::vector<std::size_t> order;
  for (std::size_t group = 0; group < bill.groups.size(); ++group) {
    const auto costs = [&](const PricedHistory& way) { return way.by_group[group] > Money(0); };
    if (bill.groups[group].card.jobs > 0 || costs(bill.current) ||
        std::ranges::any_of(bill.scenarios, costs)) {
      order.push_back(group);
    }
  }
  // A group whose cost is unknown may be the top spender, so it must not sink out of sight.
  std::ranges::sort(order, {}, [&](std::size_t group) {
    const Money cost = lead.by_group[group];
    return std::tuple(known(cost) ? -cost.count() : -infinity,
                      -bill.groups[group].card.slot_ms.known_part(),
                      std::string_view(bill.groups[group].name));
  });
  return order;
}

void add_current_notes(Notes& notes, const BillView& view) {
  std::vector<std::string> unset;
  for (const ReservationBill& own : view.bill.reservations) {
    if (!own.scenario) unset.push_back(own.name);
    if (own.committed > MoneyPerMonth(0)) {
      const auto& ends = own.scenario->commitment_ends;
      notes.push_back({"commitment-held",
                       fmt::format("{} is committed to {} a month {}, whichever way you pay.",
                                   own.name, view.money(own.committed),
                                   ends ? fmt::format("until {}: {} more after this history",
                                                      date_text(*ends), view.money(own.still_owed))
                                        : "until a date that commitment_ends can give")});
    }
    if (own.actual && own.actual->coverage < 0.99) {
      notes.push_back({"partial-actual", fmt::format("The timeline of {} covers {} of the period.",
                                                     own.name, percent(own.actual->coverage))});
    }
  }
  if (view.bill.jobs_without_meter > 0) {
    notes.push_back(
        {"meter-unknown",
         fmt::format("Today's cost is unknown, as the files do not say how {} paid for. "
                     "Export reservation_id, and the statements of scripts.",
                     counted(view.bill.jobs_without_meter, "job was", "jobs were"))});
  }
  if (unset.empty()) return;
  notes.push_back({"current-unknown",
                   fmt::format("Today's cost is unknown without the settings of {}. Give each with "
                               "--current RESERVATION=SCENARIO.",
                               listed(unset, "and", 5))});
}

void add_replay_notes(Report& report, const BillView& view) {
  const Bill& bill = view.bill;
  Gap missing = bill.current.missing;
  bool replayed = bill.current.slots.has_value();
  for (std::size_t i = 0; i < bill.scenarios.size(); ++i) {
    const PricedHistory& way = bill.scenarios[i];
    const Scenario& scenario = bill.accounts[i].scenario;
    if (way.missing.jobs > 0) missing = way.missing;
    if (!known(way.cost.value)) continue;
    replayed = replayed || way.slots;
    if (!way.lacks.empty()) add_once(report.notes, lacking_note(scenario.compute, way.lacks));
    if (&way == view.cheapest && scenario.compute == Rate::standard) {
      report.notes.push_back(standard_limits_note());
    }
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
  if (replayed) add_spread_note(report, view.history);
}

void add_bill_notes(Report& report, const BillView& view) {
  const Bill& bill = view.bill;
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
  if (known(view.history.represents) && whole_days(view.history).size() < days_for_a_band) {
    notes.push_back({"no-band", fmt::format("The month is a rough figure: it takes {} whole days "
                                            "to see how days vary and to give it a band.",
                                            days_for_a_band)});
  }
  add_current_notes(notes, view);
  add_replay_notes(report, view);
}

}  // namespace

BillView::BillView(const Bill& priced, const History& jobs, std::string group_key,
                   std::size_t most_groups)
    : bill(priced),
      history(jobs),
      key(std::move(group_key)),
      top(most_groups),
      money{priced.accounts.front().scenario.currency} {
  if (!bill.reservations.empty() && known(bill.current.cost.value)) lead = &bill.current;
  for (const PricedHistory& way : bill.scenarios) {
    if (!known(way.cost.value)) continue;
    if (lead == nullptr) lead = &way;
    if (way.ruled_out()) continue;
    if (cheapest == nullptr || way.cost.value < cheapest->cost.value) cheapest = &way;
  }
  if (bill.current_scenario && known(bill.current.cost.value)) {
    lead = &bill.scenarios[*bill.current_scenario];
  }
  if (lead == nullptr) lead = &bill.scenarios.front();
  groups = by_spend(bill, *lead);
}

const PricedHistory* BillView::held_back(const PricedHistory& way) const {
  const PricedHistory* found = nullptr;
  for (std::size_t i = 0; i < bill.scenarios.size(); ++i) {
    const PricedHistory& each = bill.scenarios[i];
    if (each.too_slow() && each.lacks.empty() &&
        bill.accounts[i].scenario.compute != Rate::standard &&
        each.cost.value < (found != nullptr ? *found : way).cost.value) {
      found = &each;
    }
  }
  return found;
}

std::string BillView::cost_text(const PricedHistory& priced) const {
  const bool bound = priced.at_least() && known(priced.cost.value);
  return (bound ? "at least " : "") + money(priced.cost.value);
}

std::vector<const PricedHistory*> BillView::ways() const {
  std::vector<const PricedHistory*> all;
  if (!bill.current_scenario && (known(bill.current.cost.value) || !bill.reservations.empty())) {
    all.push_back(&bill.current);
  }
  for (const PricedHistory& way : bill.scenarios) all.push_back(&way);
  std::ranges::stable_sort(all, {}, [](const PricedHistory* way) {
    return known(way->cost.value) ? way->cost.value.count() : infinity;
  });
  return all;
}

bool BillView::ruled_out(const PricedHistory& way) const {
  return &way != &bill.current && way.ruled_out();
}

std::string BillView::way_label(const PricedHistory& way) const {
  const bool today = bill.current_scenario && &way == &bill.scenarios[*bill.current_scenario];
  return way.name + (today ? " (current)" : ruled_out(way) ? " (ruled out)" : "");
}

Report bill_report(const BillView& view, const PriceList& prices, const Sampling& sampling,
                   Extras extras) {
  const Bill& bill = view.bill;
  Report report{"bill", "The cost of " + counted(bill.total.jobs, "job"), {}, {}, {}, {}};
  Section& section = report.sections.emplace_back();
  section.findings = bill_findings(view);
  section.tables.push_back(ways_table(view));
  if (!view.key.empty()) section.tables.push_back(groups_table(view));
  section.lead_table = section.tables.size() - 1;
  if (extras.charts) section.charts = bill_charts(view);
  if (!bill.reservations.empty()) {
    const bool compared = std::ranges::any_of(
        bill.reservations, [](const ReservationBill& own) { return own.actual.has_value(); });
    (compared ? section.tables : report.details).push_back(reservations_table(view));
  }
  if (view.history.days.size() > 1) report.details.push_back(days_table(view));

  add_bill_data(report.data, view);
  add_history(report, view.history, bill.total.jobs);
  std::vector<PriceAccount> accounts = bill.accounts;
  for (const PriceAccount& account : bill.current_accounts) {
    const auto same = [&](const PriceAccount& each) {
      return each.scenario.name == account.scenario.name;
    };
    const auto found = std::ranges::find_if(accounts, same);
    (found != accounts.end() ? *found : accounts.emplace_back(account)).used.merge(account.used);
  }
  append(report.notes, price_notes(accounts, prices));
  add_bill_notes(report, view);
  add_prices(report, accounts, prices);
  if (extras.sheets) add_bill_sheets(report, view, accounts, prices);
  if (std::ranges::any_of(bill.scenarios, [](const PricedHistory& way) {
        return way.monthly.low < way.monthly.high || way.cost.low < way.cost.high;
      })) {
    add_sampling(report, sampling);
  }
  return report;
}

}  // namespace bqworth
