#include "report/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

namespace bqworth {
namespace {

// Of a magnitude, with at least `digits` significant ones and `least_decimals` after the point.
std::string decimal(double magnitude, int digits, int least_decimals) {
  if (magnitude >= 1e15 || (magnitude > 0 && magnitude < 1e-9)) {
    return fmt::format("{:.2e}", magnitude);
  }
  const int leading = magnitude > 0 ? static_cast<int>(std::floor(std::log10(magnitude))) : 0;
  int decimals = std::max(digits - 1 - leading, least_decimals);
  std::string text = fmt::format("{:.{}f}", magnitude, decimals);
  for (; decimals > least_decimals && text.back() == '0'; --decimals) text.pop_back();
  if (text.back() == '.') text.pop_back();
  for (std::size_t at = std::min(text.find('.'), text.size()); at > 3; at -= 3) {
    text.insert(at - 3, 1, ',');
  }
  return text;
}

std::string signed_text(double number, std::string_view prefix, int digits, int least_decimals) {
  if (!known(number)) return "unknown";
  const char* sign = number < 0 ? "-" : "";
  if (std::isinf(number)) return fmt::format("{}∞", sign);
  return fmt::format("{}{}{}", sign, prefix, decimal(std::abs(number), digits, least_decimals));
}

std::string with_suffix(double number, std::string_view suffix) {
  return std::isfinite(number) ? figure(number).append(suffix) : figure(number);
}

std::string with_noun(double number, std::string_view one, std::string_view many) {
  return with_suffix(number, figure(number) == "1" ? one : many);
}

}  // namespace

std::string figure(double number) { return signed_text(number, "", 3, 0); }

std::string with_decimals(double number, std::string_view prefix, int decimals) {
  return signed_text(number, prefix, std::numeric_limits<int>::min() / 2, decimals);
}

std::string percent(double share) {
  return known(share) ? signed_text(share * 100, "", 3, 0) + "%" : "unknown";
}

std::string chance(double probability) {
  if (!known(probability)) return "unknown";
  if (probability > 0.99 && probability < 1) return "over 99%";
  if (probability > 0 && probability < 0.01) return "under 1%";
  return fmt::format("{:.0f}%", probability * 100);
}

std::string shown(Ratio ratio) { return with_suffix(ratio.count(), "×"); }

std::string shown(Bytes bytes) {
  constexpr std::array names{" B", " KiB", " MiB", " GiB", " TiB", " PiB"};
  double count = bytes.count();
  std::size_t step = 0;
  for (; std::abs(count) >= 1024 && step + 1 < names.size(); ++step) count /= 1024;
  return with_suffix(count, names.at(step));
}

std::string shown(SlotTime time) {
  return time >= unit::slot_hour * 3 ? with_suffix(time.in(unit::slot_hour), " slot-hours")
                                     : with_suffix(time.count(), " slot-ms");
}

std::string shown(WallTime time) {
  if (time >= unit::wall_hour * 2) return with_suffix(time.in(unit::wall_hour), " h");
  return time >= unit::wall_second ? with_suffix(time.in(unit::wall_second), " s")
                                   : with_suffix(time.count(), " ms");
}

std::string shown(Period period) {
  if (period == Period(0) || !(period < unit::month)) {
    return with_noun(period.count(), " month", " months");
  }
  if (period >= unit::day * 0.9999) return with_noun(period.in(unit::day), " day", " days");
  return period >= unit::hour ? with_noun(period.in(unit::hour), " hour", " hours")
                              : with_noun(period.in(unit::hour)*60, " minute", " minutes");
}

std::string shown(Queries queries) { return with_noun(queries.count(), " query", " queries"); }
std::string shown(Volume volume) { return with_suffix(volume.count(), " a month"); }

std::string_view base_unit_of(Dimension dimension) {
  constexpr std::array<std::pair<Dimension, std::string_view>, 7> units{
      {{Money::dimension, "money"},
       {Bytes::dimension, "bytes"},
       {SlotTime::dimension, "slot-ms"},
       {WallTime::dimension, "ms"},
       {Period::dimension, "months"},
       {Queries::dimension, "queries"},
       {Volume::dimension, "queries a month"}}};
  for (const auto& [known_dimension, name] : units) {
    if (known_dimension == dimension) return name;
  }
  return "number";
}

std::string MoneyText::operator()(Money money) const {
  const bool cents = money != Money(0) && std::abs(money.count()) < 999.995;
  return signed_text(money.count(), currency.prefix(), 3, cents ? 2 : 0);
}

std::string MoneyText::price(Money money) const {
  return signed_text(money.count(), currency.prefix(), 6, 2);
}

Axis money_axis(std::string title, const MoneyText& money) {
  return {fmt::format("{} ({})", title, money.currency.code),
          [prefix = money.currency.prefix()](double amount) {
            const bool whole = std::abs(amount - std::round(amount)) < 1e-9 * std::abs(amount);
            return signed_text(amount, prefix, 6, whole || amount == 0 ? 0 : 2);
          }};
}

std::string spoken(const std::string& name) {
  const bool figure_like = name.find_first_not_of("0123456789.,-") == std::string::npos;
  return figure_like ? fmt::format("\"{}\"", name) : name;
}

std::string span_of(std::string low, const std::string& high) {
  if (low == high) return "";
  const std::size_t space = low.rfind(' ');
  const bool unit =
      space != std::string::npos && std::isalpha(static_cast<unsigned char>(low.back())) != 0;
  if (unit && high.ends_with(low.substr(space))) low.erase(space);
  return fmt::format("{} to {}", low, high);
}

std::string in_words(const Cell& cell, std::string_view after) {
  return cell.aside.empty() ? fmt::format("{}{}", cell.text, after)
                            : fmt::format("{}{} ({})", cell.text, after, cell.aside);
}

}  // namespace bqworth
