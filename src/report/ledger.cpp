#include "report/ledger.hpp"

#include <fmt/core.h>

#include "report/price_columns.hpp"

namespace bqworth {

Ledger::Block Ledger::add(const Scenario& scenario, std::string_view owner,
                          const BilledLines& lines, std::string_view total) {
  Block block{sheet_.size(), sheet_.size() + lines.size()};
  if (lines.empty()) return block;
  const auto label = [&](std::string_view line) -> Sheet& {
    sheet_.set("scenario", scenario.name);
    if (!owner_key_.empty()) sheet_.set(owner_key_, owner);
    return sheet_.set("line", line);
  };
  for (const BilledLine& line : lines) {
    sheet_.add_row(scenario.currency);
    label(line.label)
        .set("quantity", Entry::Kind::factor, line.quantity.count())
        .set("unit", name_of(line.unit))
        .set("rate", Entry::Kind::price, line.price.count());
    const Term cost = sheet_.cell("quantity") * sheet_.cell("rate");
    sheet_.set("cost", Entry::Kind::money, cost.standing_for(line.cost().count()));
  }
  if (!total.empty()) {
    sheet_.add_total(scenario.currency);
    label(total).set("cost", Entry::Kind::money, sum(costs(block)));
  }
  block.total = sheet_.cell("cost");
  return block;
}

Sheet& add_assumption(Sheet& assumptions, std::string_view name, std::string_view as_given,
                      double value, std::string_view unit) {
  return assumptions.add_row()
      .set("assumption", name)
      .set("as_given", as_given)
      .set("mean", Entry::Kind::number, value)
      .set("unit", unit);
}

void add_price_rows(Sheet& assumptions, const std::vector<PriceAccount>& accounts,
                    const PriceList& prices) {
  for (const PriceAccount& account : accounts) {
    const Scenario& scenario = account.scenario;
    for (const PriceInUse& price : account.prices_used(prices)) {
      const RateInfo& rate = info(price.rate);
      add_assumption(assumptions, fmt::format("{} price, {}", rate.title, price.location), "",
                     price.price.count(),
                     fmt::format("{} per {}", scenario.currency.code, name_of(rate.unit)))
          .set("scenario", scenario.name)
          .set("date", price.date)
          .set("source", source_of(price));
    }
    const auto add = [&](const char* name, const Assumption<Ratio>& figure,
                         const char* unit) -> Sheet& {
      return add_assumption(assumptions, name, figure.typed, figure.mean().count(), unit)
          .set("scenario", scenario.name);
    };
    if (scenario.discount.mean() != Ratio(0)) add("discount", scenario.discount, "of every price");
    if (scenario.currency != Currency() && !account.used.listed.empty())
      add("exchange rate", scenario.exchange_rate, "for one US dollar");
    if (account.used.overhead) {
      add("slot overhead", scenario.overhead, "slots charged per slot used")
          .set("source", scenario.overhead_assumed ? "assumed" : "your own");
    }
  }
}

Sheet assumptions_sheet(const std::vector<PriceAccount>& accounts, const PriceList& prices) {
  Sheet sheet("Assumptions");
  add_price_rows(sheet, accounts, prices);
  return sheet;
}

}  // namespace bqworth
