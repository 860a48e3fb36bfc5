// Prices billed bytes, each job in its own location, less the free tier if it is asked for.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "analysis/history/costing.hpp"
#include "core/job_table.hpp"
#include "core/parallel.hpp"
#include "pricing/billable_bytes.hpp"
#include "pricing/job_charge.hpp"
#include "pricing/job_rules.hpp"

namespace bqworth {
namespace {

// The bytes that pay one price on one day.
struct ByteLine {
  ExactSum bytes;
  BytePrice price{0};  // expected, after the free tier
};

class ByteLines {
 public:
  ByteLines(const History& history, const JobRows& rows)
      : history_(history), days_(history.table.location.values.size() * work_count) {
    using Sums = std::vector<std::vector<ExactSum>>;  // by tariff, then by day
    const auto add_row = [&](Sums& sums, std::uint32_t row) {
      std::vector<ExactSum>& days = sums[tariff_of(row)];
      if (days.empty()) days.resize(history.days.size() + 1);
      days[history.day_of(row)].add(billable_bytes(history.table, row).count());
    };
    const Sums sums = folded(rows, Sums(days_.size()), add_row, AddUp());
    for (std::size_t tariff = 0; tariff < sums.size(); ++tariff) {
      if (sums[tariff].empty()) continue;
      Days& days =
          by_tariff[{history.location_named(history.table.location.values[tariff / work_count]),
                     static_cast<Work>(tariff % work_count)}];
      days.resize(sums[tariff].size());
      for (std::size_t day = 0; day < days.size(); ++day) days[day].bytes.add(sums[tariff][day]);
      days_[tariff] = &days;
    }
  }

  const ByteLine& of(std::size_t row) const {
    return (*days_[tariff_of(row)])[history_.day_of(row)];
  }

  using Days = std::vector<ByteLine>;
  std::map<Tariff, Days> by_tariff;

 private:
  std::size_t tariff_of(std::size_t row) const {
    const JobTable& table = history_.table;
    return table.location.ids[row] * work_count + static_cast<std::size_t>(table.work[row]);
  }

  const History& history_;
  std::vector<Days*> days_;
};

// For each day, the share of its month's query bytes that is paid for.
std::vector<double> paid_shares(const History& history, const ByteLines& lines) {
  const auto month_of = [&](std::size_t day) {
    if (history.days.empty()) return std::chrono::year_month(std::chrono::year(0) / 1);
    const std::chrono::year_month_day date(
        history.days[std::min(day, history.days.size() - 1)].date);
    return date.year() / date.month();
  };
  std::map<std::chrono::year_month, Bytes> months;
  for (const auto& [tariff, days] : lines.by_tariff) {
    if (!has_free_tier(tariff.work)) continue;
    for (std::size_t day = 0; day < days.size(); ++day) {
      months[month_of(day)] += Bytes(days[day].bytes.known_part());
    }
  }
  std::vector<double> shares;
  for (std::size_t day = 0; day <= history.days.size(); ++day) {
    const Bytes bytes = months[month_of(day)];
    shares.push_back(bytes > free_each_month ? 1 - free_each_month.in(bytes) : 0);
  }
  return shares;
}

void share_out(const CostingContext& context, const JobRows& rows, const ByteLines& lines,
               Costing& costing) {
  // The sums count bytes weighted by price, not money, which keeps them within an ExactSum's range.
  BytePrice dearest(std::numeric_limits<double>::min());
  for (const auto& [tariff, days] : lines.by_tariff) {
    for (const ByteLine& line : days) dearest = std::max(dearest, line.price);
  }
  const auto add_row = [&](std::vector<ExactSum>& sums, std::uint32_t row) {
    const Bytes bytes = billable_bytes(context.history.table, row);
    if (bytes == Bytes(0)) return;
    sums[context.groups->ids[row]].add(bytes.count() * lines.of(row).price.in(dearest));
  };
  const std::size_t groups = context.group_count();
  const auto sums = folded(rows, std::vector<ExactSum>(groups), add_row, AddUp(), groups);
  for (std::size_t group = 0; group < sums.size(); ++group) {
    costing.by_group[group] = Bytes(sums[group].value()) * dearest;
  }
}

}  // namespace

Costing cost_on_demand(const CostingContext& context, const JobRows& rows, Rates& rates) {
  const History& history = context.history;
  Costing costing(context);
  ByteLines lines(history, rows);
  const bool free_tier = rates.scenario().free_tier;
  const std::vector<double> shares =
      free_tier ? paid_shares(history, lines) : std::vector<double>();
  Bytes all(0);
  Bytes of_queries(0);
  Drawn<Money> cost_of_queries(0);
  for (auto& [tariff, days] : lines.by_tariff) {
    const auto share_on = [&, work = tariff.work](std::size_t day) {
      return free_tier && has_free_tier(work) ? shares[day] : 1;
    };
    Bytes gross(0);
    Bytes paid(0);
    for (std::size_t day = 0; day < days.size(); ++day) {
      gross += Bytes(days[day].bytes.known_part());
      paid += Bytes(days[day].bytes.known_part()) * share_on(day);
    }
    if (gross == Bytes(0)) continue;
    const Charge charge = on_demand_charge(rates, Drawn<Bytes>(gross.count()), tariff);
    costing.usage += charge.cost();
    costing.cost += charge.cost() * paid.in(gross);
    all += gross;
    if (has_free_tier(tariff.work)) {
      of_queries += gross;
      cost_of_queries += charge.cost();
    }
    const BytePrice price = context.expected(charge.price) / unit::tib;
    const auto add_line = [&, &place = tariff.location](std::string_view label, Bytes bytes) {
      costing.lines.push_back({fmt::format("{}, {}", label, place), BillingUnit::tib,
                               bytes / unit::tib, price * unit::tib});
    };
    add_line(title_of(tariff.work), gross);
    if (paid < gross) add_line("free tier", paid - gross);
    for (std::size_t day = 0; day < days.size(); ++day) {
      days[day].price = price * share_on(day);
      costing.usage_by_day[day] += Bytes(days[day].bytes.known_part()) * price;
      costing.by_day[day] += Bytes(days[day].bytes.known_part()) * days[day].price;
    }
  }
  if (free_tier && of_queries > Bytes(0) && known(history.represents)) {
    const Bytes free = std::min(free_each_month, of_queries * unit::month.in(history.represents));
    costing.free_tier = cost_of_queries * free.in(of_queries) / unit::month;
  }
  if (context.groups != nullptr) share_out(context, rows, lines, costing);
  costing.without_bytes = hidden_bytes(history.table, rows);
  if (costing.without_bytes.jobs > 0 && all == Bytes(0)) costing.make_unknown();
  return costing;
}

}  // namespace bqworth
