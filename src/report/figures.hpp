// Numbers as a reader wants them: three figures or so, with their unit.
#pragma once

#include <string>

#include "core/currency.hpp"
#include "core/units.hpp"
#include "report/report.hpp"
#include "stats/simulator.hpp"

namespace bqworth {

// Each gives "unknown" for an unknown value.
std::string figure(double number);  // "8.92", "53,649", "0.000301"
std::string with_decimals(double number, std::string_view prefix, int decimals);  // "$1,200.50"
std::string percent(double share);
std::string chance(double probability);  // never rounds to 0% or 100%
std::string shown(Ratio ratio);          // "0.112×"
std::string shown(Bytes bytes);
std::string shown(SlotTime time);
std::string shown(WallTime time);
std::string shown(Period period);
std::string shown(Queries queries);
std::string shown(Volume volume);

// What a number of that dimension counts in the JSON: "bytes", "queries a month".
std::string_view base_unit_of(Dimension dimension);

// Small amounts keep their digits: "$0.0000596".
struct MoneyText {
  Currency currency;

  std::string operator()(Money money) const;
  std::string operator()(MoneyPerMonth money) const { return (*this)(money * unit::month); }
  // A price as it was given, not rounded to cents: "$6.5625".
  std::string price(Money money) const;
};

inline constexpr auto with_unit = [](auto quantity) { return shown(quantity); };
inline constexpr auto bare_figure = [](auto quantity) { return figure(quantity.count()); };

// Names ticks, which are round, without idle zeros: "$5", "$0.25".
Axis money_axis(std::string title, const MoneyText& money);

// A name inside a sentence. One that could be taken for a figure is quoted.
std::string spoken(const std::string& name);

// "4.68 to 5.74 GiB": a unit that both ends have is written once. Empty if they read the same.
std::string span_of(std::string low, const std::string& high);

// The band is left out when there is none, or when its ends read the same.
template <class Q>
Cell banded(const Estimate<Q>& estimate, const auto& show) {
  return {show(estimate.value),
          known(estimate.low) ? span_of(show(estimate.low), show(estimate.high)) : ""};
}

// "$410 a month ($180 to $790)", with " a month" as `after`.
std::string in_words(const Cell& cell, std::string_view after = "");

template <class Q>
Estimate<Q> negated(const Estimate<Q>& estimate) {
  return {Q(0) - estimate.value, Q(0) - estimate.high, Q(0) - estimate.low};
}

// The size of a saving or a loss. A band across zero reads "from adding $5 to saving $9".
template <class Q>
Cell gain_or_loss(const Estimate<Q>& saving, const MoneyText& money, const std::string& losing) {
  Cell cell = banded(saving.value > Q(0) ? saving : negated(saving), money);
  if (saving.low < Q(0) && saving.high > Q(0))
    cell.aside =
        "from " + losing + " " + money(Q(0) - saving.low) + " to saving " + money(saving.high);
  return cell;
}

template <class Q>
Data data_of(const Estimate<Q>& estimate) {
  return Data::object()
      .set("value", estimate.value)
      .set("low", estimate.low)
      .set("high", estimate.high);
}

}  // namespace bqworth
