#include "report/totals.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bqworth {
namespace {

constexpr int most_decimals = 11;

// `least` is the fewest decimals that the total is shown with.
ShownSum apportioned(const std::vector<double>& lines, std::string_view prefix, int least,
                     const auto& by_itself) {
  const double total = std::accumulate(lines.begin(), lines.end(), 0.0);
  double largest = std::abs(total);
  for (const double line : lines) largest = std::max(largest, std::abs(line));
  ShownSum shown{{}, by_itself(total)};
  for (const double line : lines) shown.lines.push_back(by_itself(line));
  if (!(largest > 0 && largest < 1e12) || lines.size() < 2) return shown;

  int decimals = std::max(least, 2 - static_cast<int>(std::floor(std::log10(largest))));
  const auto has_one_digit = [&](double line) {
    const double units = std::abs(line) * std::pow(10, decimals);
    return units >= 0.995 && units < 9.95 && std::abs(units - std::round(units)) > 0.05;
  };
  if (std::ranges::any_of(lines, has_one_digit)) ++decimals;
  if (decimals > most_decimals) return shown;
  const double scale = std::pow(10, decimals);

  std::vector<std::size_t> rounded;
  std::vector<double> units(lines.size());
  double missing = std::round(total * scale);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const bool keeps_digits = std::abs(lines[i]) * scale < 0.995;
    units[i] = keeps_digits ? lines[i] * scale : std::floor(lines[i] * scale + 1e-6);
    missing -= units[i];
    if (!keeps_digits) rounded.push_back(i);
  }
  std::ranges::stable_sort(rounded, {}, [&](std::size_t i) { return units[i] - lines[i] * scale; });
  for (const std::size_t i : rounded) {
    if (missing-- > 0.5) ++units[i];
    shown.lines[i] = with_decimals(units[i] / scale, prefix, decimals);
  }
  shown.total = with_decimals(std::round(total * scale) / scale, prefix, decimals);
  return shown;
}

}  // namespace

ShownSum shown_sum(const std::vector<Money>& lines, const MoneyText& money) {
  std::vector<double> amounts;
  amounts.reserve(lines.size());
  for (const Money line : lines) amounts.push_back(line.count());
  const auto small = [](double amount) { return amount != 0 && std::abs(amount) < 999.995; };
  return apportioned(amounts, money.currency.prefix(), std::ranges::any_of(amounts, small) ? 2 : 0,
                     [&](double amount) { return money(Money(amount)); });
}

ShownSum shown_sum(const std::vector<double>& lines) { return apportioned(lines, "", 0, figure); }

}  // namespace bqworth
