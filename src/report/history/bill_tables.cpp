// A bill's tables: the ways of paying, the reservations, the groups and the days.
#include <algorithm>
#include <array>
#include <numeric>

#include "core/text.hpp"
#include "report/history/bill_report.hpp"
#include "report/history/history_basis.hpp"
#include "report/ledger.hpp"
#include "report/totals.hpp"

namespace bqworth {
namespace {

// Used, rounding, hold and idle, in slot-hours that add up as they are shown.
ShownSum charged_parts(const SlotAccount& slots) {
  const auto hours = [](SlotTime time) { return time.in(unit::slot_hour); };
  return shown_sum(
      {hours(slots.used), hours(slots.rounding), hours(slots.hold), hours(slots.idle)});
}

bool any_replayed(const Bill& bill) {
  return std::ranges::any_of(bill.ways,
                             [](const PricedHistory& way) { return way.slots && way.is_priced(); });
}

Columns<SlotAccount> replay_columns(const Bill& bill) {
  const bool idle = std::ranges::any_of(bill.ways, [](const PricedHistory& way) {
    return way.slots && way.slots->standing > SlotTime(0);
  });
  const std::array<const char*, 4> parts{"Used", "Rounding", "Hold", idle ? "Idle" : ""};
  Columns<SlotAccount> columns;
  for (std::size_t part = 0; part < parts.size(); ++part)
    columns.add("", parts.at(part), &SlotAccount::used).shown_as([part](const SlotAccount& slots) {
      return charged_parts(slots).lines[part];
    });
  columns.add("", "Charged", &SlotAccount::used).shown_as([](const SlotAccount& slots) {
    return charged_parts(slots).total;
  });
  columns.add("", "Overhead", [](const SlotAccount& slots) { return slots.overhead().count(); });
  return columns;
}

Columns<PricedHistory> way_columns(const BillResult& result, Ledger& ledger) {
  using Way = const PricedHistory&;
  const Bill& bill = result.bill;
  const MoneyText money = money_of(bill);
  const bool replayed = any_replayed(bill);
  const auto bounded = [](Way way, const Cell& cell) {
    return way.at_least() && way.is_priced() ? Cell("≥ " + cell.text, cell.aside) : cell;
  };
  Columns<PricedHistory> columns(money.currency);
  columns.add("name", "Way of paying", &PricedHistory::name)
      .in_sheet_as("scenario")
      .shown_as(way_label);
  columns.add("currency", "", [=](Way) { return money.currency.code; }).not_in_json();
  columns.add("cost", "Cost", [](Way way) { return way.cost.value; })
      .shown_as([=](Way way) { return bounded(way, banded(way.cost, money)); })
      .worked_out_by([&ledger, money](Way way) {
        Scenario owner;
        owner.name = way.name;
        owner.currency = money.currency;
        return ledger.add(owner, "", way.is_priced() ? way.lines : BilledLines(), "total").total;
      });
  columns.add("cost_is_lower_bound", "", &PricedHistory::at_least);
  columns.add("ruled_out", "", &PricedHistory::ruled_out);
  columns
      .add("monthly_cost", known(result.history.represents) ? "A month" : "",
           &PricedHistory::monthly)
      .shown_as([=](Way way) {
        // Beside a replay there is no room for the band, which the verdict has.
        const Cell month =
            replayed || way.at_least() ? money(way.monthly.value) : banded(way.monthly, money);
        return way.is_priced() ? bounded(way, month) : "";
      });
  columns.add("jobs", "", [&](Way) { return bill.total.jobs; }).not_in_json();
  columns.add("billed_bytes", "", [&](Way) { return Bytes(bill.total.billed.value()); })
      .not_in_json();
  columns.add("slot_ms", "", [&](Way) { return SlotTime(bill.total.slot_ms.value()); })
      .not_in_json();
  columns.add("charged_slot_seconds", "", [](Way) { return Data(); }).only_where([](Way way) {
    return !way.slots;
  });
  const auto slots_of = [](Way way) { return way.slots ? &*way.slots : nullptr; };
  if (replayed)
    columns.include(replay_columns(bill),
                    [=](Way way) { return way.is_priced() ? slots_of(way) : nullptr; });
  columns.include(slot_columns(replayed ? "Delay" : ""), slots_of);
  return columns;
}

Columns<ReservationBill> reservation_columns(const Bill& bill, bool any_actual) {
  using Own = const ReservationBill&;
  const auto replayed = [](Own own) {
    return own.replayed ? own.replayed->charged() : SlotTime(unknown);
  };
  const auto charged = [](Own own) {
    return own.actual ? own.actual->baseline + own.actual->autoscaled : SlotTime(unknown);
  };
  Columns<ReservationBill> columns(money_of(bill).currency);
  columns.add("name", "Reservation", &ReservationBill::name);
  columns.add("scenario", "",
              [](Own own) { return own.scenario ? Data(own.scenario->name) : Data(); });
  columns.add("cost", "Replayed cost", &ReservationBill::cost);
  columns.add("still_owed", "", &ReservationBill::still_owed);
  columns.add("", "Used", [](Own own) { return own.used.in(unit::slot_hour); });
  columns
      .add("replayed", "Replayed",
           [](Own own) { return own.replayed ? slot_columns("").data(*own.replayed) : Data(); })
      .shown_as([=](Own own) { return slot_hours(replayed(own)); });
  columns
      .add("actual", any_actual ? "Charged" : "",
           [=](Own own) {
             return !own.actual
                        ? Data()
                        : Data::object()
                              .set("charged_slot_seconds", charged(own).in(unit::slot_second))
                              .set("autoscaled_slot_seconds",
                                   own.actual->autoscaled.in(unit::slot_second))
                              .set("coverage", own.actual->coverage);
           })
      .shown_as([=](Own own) { return slot_hours(charged(own)); });
  columns.add("", any_actual ? "Charged / replayed" : "",
              [=](Own own) { return charged(own) / replayed(own); });
  return columns;
}

// Columns that `all` has no figures for are left out of the text.
Columns<JobTotals> totals_columns(const JobTotals& all) {
  using Totals = const JobTotals&;
  const auto if_any = [](const ExactSum& sum) {
    return sum.any_known() ? std::optional(Bytes(sum.known_part())) : std::nullopt;
  };
  Columns<JobTotals> columns;
  columns.add("jobs", "Jobs", &JobTotals::jobs);
  columns.add("billed_bytes", "Billed", [](Totals own) { return Bytes(own.billed.value()); });
  columns.add("slot_ms", "Slot-hours", [](Totals own) { return SlotTime(own.slot_ms.value()); })
      .shown_as([](Totals own) { return slot_hours(SlotTime(own.slot_ms.value())); });
  columns
      .add("cache_hit_rate", all.cache_hits > 0 ? "Cached" : "",
           [](Totals own) {
             return own.queries > 0 ? std::optional(Share{own.cache_hit_rate()}) : std::nullopt;
           })
      .not_in_sheet();
  columns.add("failed_jobs", "", &JobTotals::failed).not_in_sheet();
  columns.add("unknown_bytes_jobs", "", &JobTotals::unknown_bytes_jobs);
  columns
      .add("shuffled_bytes", all.shuffled.any_known() ? "Shuffled" : "",
           [=](Totals own) { return if_any(own.shuffled); })
      .not_in_sheet();
  columns
      .add("spilled_bytes", all.spilled.known_part() > 0 ? "Spilled" : "",
           [=](Totals own) { return if_any(own.spilled); })
      .not_in_sheet();
  return columns;
}

// The groups or the days of a bill, in each format's own shape.
class Breakdown {
 public:
  Breakdown(const BillResult& result, const std::vector<JobGroup>& groups,
            std::vector<Money> PricedHistory::*costs, std::span<const std::size_t> order)
      : result_(result), groups_(groups), costs_(costs), order_(order) {}

  // An item for each group, with its cost under every way.
  Data data() const {
    Columns<std::size_t> columns;
    columns.add("name", "", [&](std::size_t group) { return groups_[group].name; });
    columns.include(totals_columns(result_.bill.total),
                    [&](std::size_t group) { return &groups_[group].totals; });
    for (const PricedHistory& way : result_.bill.ways) {
      columns
          .add(way.account ? way.name : "current_cost", "",
               [&](std::size_t group) { return (way.*costs_)[group]; })
          .inside(way.account ? "cost" : "");
    }
    return columns.list(order_);
  }

  // A row for each group and way.
  Sheet sheet(std::string name, const std::string& key) const {
    using Pair = std::pair<std::size_t, const PricedHistory*>;
    std::vector<Pair> rows;
    const auto ways = ways_shown(result_.bill);
    for (const std::size_t group : order_) {
      for (const PricedHistory& way : ways) rows.emplace_back(group, &way);
    }
    const Currency currency = money_of(result_.bill).currency;
    Columns<Pair> columns(currency);
    columns.add(key, "", [&](Pair row) { return groups_[row.first].name; });
    columns.add("scenario", "", [](Pair row) { return row.second->name; });
    columns.add("currency", "", [&](Pair) { return currency.code; });
    columns.add("cost", "", [&](Pair row) { return (row.second->*costs_)[row.first]; });
    columns.include(totals_columns(result_.bill.total),
                    [&](Pair row) { return &groups_[row.first].totals; });
    return columns.sheet(std::move(name), rows);
  }

  // A row for each of the first `top` groups and one for the others, under one or two ways.
  Table table(const std::string& heading, std::size_t top) const {
    const std::size_t named = order_.size() > top + 1 ? top : order_.size();
    std::vector<JobGroup> rows(std::min(named + 1, order_.size()));
    for (std::size_t i = 0; i < order_.size(); ++i) {
      JobGroup& row = rows[std::min(i, named)];
      row.totals.add(groups_[order_[i]].totals);
      if (i <= named)
        row.name = i < named ? group_name(groups_[order_[i]].name)
                             : counted(order_.size() - named, "other");
    }
    Columns<JobGroup> columns;
    columns.add("", heading, &JobGroup::name);
    std::vector<Cell> total{"Total"};
    std::vector<const PricedHistory*> ways{result_.verdict.lead};
    if (result_.verdict.best_fit != nullptr) add_once(ways, result_.verdict.best_fit);
    for (const PricedHistory* way : ways) {
      std::vector<Money> costs(rows.size());
      for (std::size_t i = 0; i < order_.size(); ++i)
        costs[std::min(i, named)] += (way->*costs_)[order_[i]];
      const ShownSum sum = shown_sum(costs, money_of(result_.bill));
      columns.add("", way->name, [&](const JobGroup& row) { return row.totals.jobs; })
          .shown_as([&rows, way, costs, sum](const JobGroup& row) {
            const auto i = static_cast<std::size_t>(&row - rows.data());
            const bool bound =
                way->without_bytes.jobs > 0 && row.totals.unknown_bytes_jobs > 0 && known(costs[i]);
            return (bound ? "≥ " : "") + sum.lines[i];
          });
      total.emplace_back((way->at_least() && way->is_priced() ? "≥ " : "") + sum.total);
    }
    columns.include(totals_columns(result_.bill.total),
                    [](const JobGroup& row) { return &row.totals; });
    Table table = columns.table(rows);
    total.emplace_back(figure(static_cast<double>(result_.bill.total.jobs)));
    total.resize(table.columns.size());
    if (rows.size() > 1) table.rows.push_back(std::move(total));
    return table;
  }

 private:
  const BillResult& result_;
  const std::vector<JobGroup>& groups_;
  std::vector<Money> PricedHistory::*costs_;
  std::span<const std::size_t> order_;
};

Data verdict_data(const BillVerdict& verdict) {
  constexpr std::array kinds{"cheapest",         "keep",         "nothing-to-compare",
                             "jobs-cut",         "jobs-missing", "figures-missing",
                             "maximum-too-small"};
  return Data::object()
      .set("kind", kinds.at(static_cast<std::size_t>(verdict.kind)))
      .set("scenario", verdict.way->name)
      .set("saving", verdict.saving)
      .set("sure", verdict.sure);
}

}  // namespace

void add_bill_tables(Report& report, const BillResult& result, std::size_t top, Extras extras) {
  const Bill& bill = result.bill;
  const bool any_actual = std::ranges::any_of(
      bill.reservations, [](const ReservationBill& own) { return own.actual.has_value(); });
  Ledger ledger("");
  const Columns<PricedHistory> ways = way_columns(result, ledger);
  const Columns<ReservationBill> reservations = reservation_columns(bill, any_actual);
  std::vector<std::size_t> all_days(bill.days.size());
  std::iota(all_days.begin(), all_days.end(), std::size_t{0});
  // The last holds the jobs without times.
  const auto dated = std::span(all_days).first(result.history.days.size());
  const Breakdown days(result, bill.days, &PricedHistory::by_day, dated);
  const Breakdown groups(result, bill.groups, &PricedHistory::by_group, result.groups);

  Section& section = report.sections.back();
  section.tables.push_back(ways.table(
      ways_shown(bill), any_replayed(bill)
                            ? "Slot time is in slot-hours. Overhead is charged over used, on "
                              "average. 95% of the work waits no longer than Delay."
                            : ""));
  section.tables.back().explains = true;
  if (!result.grouped_by.empty()) section.tables.push_back(groups.table(result.grouped_by, top));
  if (result.shares_jobs)
    section.tables.back().caption =
        "A job's tables get equal shares of its cost, bytes and slot time. Jobs counts it under "
        "each.";
  section.lead_table = section.tables.size() - 1;
  add_if_filled(any_actual ? section.tables : report.details,
                reservations.table(bill.reservations, "Today's reservations, in slot-hours"));
  if (dated.size() > 1) {
    const auto shown_days = bill.days.back().totals.jobs > 0 ? std::span(all_days) : dated;
    report.details.push_back(Breakdown(result, bill.days, &PricedHistory::by_day, shown_days)
                                 .table("Day (Pacific)", all_days.size()));
  }

  report.data.set("currency", money_of(bill).currency.code)
      .set("verdict", verdict_data(result.verdict))
      .set("totals", totals_columns(bill.total).data(bill.total))
      .set("unknown_bytes_jobs", bill.total.unknown_bytes_jobs)
      .set("scenarios", ways.list(bill.scenarios()))
      .set("cheapest",
           result.verdict.cheapest != nullptr ? Data(result.verdict.cheapest->name) : Data())
      .set("current",
           ways.data(bill.current()).set("reservations", reservations.list(bill.reservations)))
      .set("groups", groups.data())
      .set("days", days.data());

  if (!extras.sheets) return;
  report.sheets.push_back(ways.sheet("Summary", ways_shown(bill)));
  report.sheets.push_back(assumptions_sheet(bill.accounts, result.prices));
  report.sheets.push_back(ledger.take());
  report.sheets.push_back(days.sheet("Days", "day"));
  if (result.groups.empty()) return;
  report.tidy_sheet = report.sheets.size();
  report.sheets.push_back(groups.sheet("Groups", "group"));
}

}  // namespace bqworth
