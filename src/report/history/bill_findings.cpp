// The sentences that open a bill: what to do, what the jobs did, and who spent most.
#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/basis.hpp"
#include "report/history/bill_report.hpp"
#include "report/history/history_basis.hpp"

namespace bqworth {
namespace {

// "$48.80 for 39 hours, or $913 a month ($850 to $980)"
std::string cost_and_month(const BillView& view, const PricedHistory& way) {
  std::string text = view.cost_text(way) + for_period(view.history);
  if (!known(way.monthly.value)) return text;
  if (way.too_slow())
    return fmt::format("{}, or {} a month, if the work can wait for slots", text,
                       view.money(way.monthly.value));
  if (way.at_least())
    return fmt::format("{}, or at least {} a month", text, view.money(way.monthly.value));
  return fmt::format("{}, or {}", text, in_words(banded(way.monthly, view.money), " a month"));
}

std::string label_of(const BillView& view, const PricedHistory& way) {
  if (&way == &view.bill.current) return way.name;
  return scenario_label(
      view.bill.accounts[static_cast<std::size_t>(&way - view.bill.scenarios.data())]);
}

bool is_today(const BillView& view, const PricedHistory& way) {
  const Bill& bill = view.bill;
  return &way == &bill.current ||
         (bill.current_scenario && &way == &bill.scenarios[*bill.current_scenario]);
}

void add_change(Finding& finding, const BillView& view, const PricedHistory& way) {
  const PricedHistory& today = view.bill.current;
  const Money saving = today.cost.value - way.cost.value;
  if (is_today(view, way) || view.history.cut || !known(saving) || saving == Money(0)) return;
  const bool saves = saving > Money(0);
  if ((saves ? way : today).may_be_much_more()) return;
  const double sign = saves ? 1 : -1;
  const MoneyPerMonth monthly = (today.monthly.value - way.monthly.value) * sign;
  finding.tone = saves ? Tone::saving : Tone::loss;
  finding.support.push_back(fmt::format(
      "That is {}{} {} than the {} that it costs {}{}.",
      (saves ? today : way).at_least() ? "at least " : "", view.money(saving * sign),
      saves ? "less" : "more", view.money(today.cost.value),
      view.bill.reservations.empty() ? "on demand today" : "today",
      monthly > MoneyPerMonth(0) ? fmt::format(": about {} a month", view.money(monthly)) : ""));
  if (!saves) return;
  if (std::ranges::any_of(view.bill.reservations, [](const ReservationBill& own) {
        return own.committed > MoneyPerMonth(0);
      })) {
    finding.support.emplace_back("Today's commitment is owed until it ends, so save only then.");
  }
}

Finding verdict(const BillView& view) {
  const Bill& bill = view.bill;
  const auto priced = std::ranges::count_if(
      bill.scenarios, [](const PricedHistory& way) { return known(way.cost.value); });
  const bool choice = priced > 1 && view.cheapest != nullptr;
  const PricedHistory* way = choice ? view.cheapest : view.lead;
  if (priced == 1) {
    way = &*std::ranges::find_if(bill.scenarios,
                                 [](const PricedHistory& each) { return known(each.cost.value); });
  }
  if (choice && !bill.current_scenario && bill.current.cost.value <= way->cost.value) {
    way = &bill.current;
  }
  Finding finding{label_of(view, *way), "", {}};
  const std::string cost = cost_and_month(view, *way);
  if (view.history.cut || way->may_lack_jobs) {
    finding.tone = Tone::doubt;
    finding.headline = fmt::format("These jobs cost {}.", cost);
    finding.support.push_back(
        view.history.cut
            ? fmt::format("The dates cut through {}. Slots are charged as they are used and bytes "
                          "when a job ends, so the ways of paying cannot be compared.",
                          counted(view.history.cut->jobs, "job"))
            : "Jobs may be missing, so no way of paying can be called the cheapest.");
  } else if (way->may_be_much_more()) {
    finding.tone = Tone::doubt;
    finding.headline = fmt::format("These jobs cost {}.", cost);
    finding.support.push_back(
        fmt::format("The {} of {} are not known, so it may be much more{}.",
                    way->hidden.matters() ? "billed bytes" : "slots",
                    counted(way->hidden.matters() ? way->hidden.jobs : way->missing.jobs, "job"),
                    choice ? ", and no way of paying can be called the cheapest" : ""));
  } else if (const PricedHistory* slow = view.held_back(*way)) {
    finding.tone = Tone::doubt;
    finding.headline = fmt::format("These jobs cost {}.", cost);
    finding.support.push_back(
        fmt::format("{} would cost {}, but its maximum is too small for them. `bqworth plan` finds "
                    "one that fits.",
                    slow->name, view.cost_text(*slow)));
  } else if (!choice) {
    finding.headline = fmt::format("These jobs cost {}.", cost);
  } else if (is_today(view, *way)) {
    finding.headline =
        fmt::format("Keep paying as you do: no other way that {} is cheaper than {}.",
                    priced < std::ssize(bill.scenarios) ? "has a price" : "fits", cost);
  } else {
    finding.headline = fmt::format("Of the ways priced, {} is the cheapest: {}.", way->name, cost);
  }
  add_change(finding, view, *way);
  if (way->slot_quota > 0) finding.support.push_back(quota_sentence(way->slot_quota));
  if (!choice || finding.tone == Tone::doubt) return finding;
  const std::string caution = short_history_sentence(view.history);
  if (!caution.empty()) finding.tone = Tone::doubt;
  finding.support.push_back(
      caution.empty() ? "`bqworth plan` tries other settings and commitments, which may cost less."
                      : caution);
  return finding;
}

std::string trend(const BillView& view) {
  constexpr std::size_t week = 7;
  const std::vector<std::size_t> whole = whole_days(view.history);
  const std::vector<Money>& costs = view.lead->by_day;
  // A backlog piles up in the last day.
  if (whole.size() < 2 || !known(costs.front()) || view.lead->too_slow()) return "";
  const auto dearest =
      static_cast<std::size_t>(std::max_element(costs.begin(), costs.end() - 1) - costs.begin());
  std::string text = fmt::format("The costliest day{} was {}, at {}.",
                                 is_today(view, *view.lead) ? "" : " under " + view.lead->name,
                                 view.bill.days[dearest].name, view.money(costs[dearest]));
  if (whole.size() < 2 * week) return text;
  Money last(0);
  Money before(0);
  for (std::size_t back = 0; back < 2 * week; ++back) {
    (back < week ? last : before) += costs[whole[whole.size() - 1 - back]];
  }
  return fmt::format("{} The last week cost {}, and the week before {}.", text, view.money(last),
                     view.money(before));
}

Finding work_done(const BillView& view) {
  const Card& card = view.bill.total;
  std::vector<std::string> meters;
  if (known(card.billed.value())) meters.push_back(shown(Bytes(card.billed.value())) + " billed");
  if (known(card.slot_ms.value()))
    meters.push_back(shown(SlotTime(card.slot_ms.value())) + " used");
  if (card.shuffled.any_known())
    meters.push_back(shown(Bytes(card.shuffled.known_part())) + " shuffled");
  if (card.spilled.any_known())
    meters.push_back(shown(Bytes(card.spilled.known_part())) + " spilled");
  Finding finding{"work", listed(meters) + ".", {}};
  if (card.cache_hits > 0) {
    finding.headline +=
        fmt::format(" {} of queries hit the cache.", percent(card.cache_hit_rate()));
  }
  if (card.failed > 0) finding.headline += fmt::format(" {} failed.", counted(card.failed, "job"));
  if (std::string days = trend(view); !days.empty()) finding.support.push_back(std::move(days));
  return finding;
}

}  // namespace

std::vector<Finding> bill_findings(const BillView& view) {
  return {verdict(view), work_done(view)};
}

}  // namespace bqworth
