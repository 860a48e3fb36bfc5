#include "report/sheet.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bqworth {
namespace {

constexpr std::size_t first_row_number = 2;  // below the headings

// `splitting` are the operators that would bind less tightly than the one that it is an operand of.
std::string operand(const Term& term, std::string_view splitting) {
  const std::string text =
      term.formula().empty() ? fmt::format("{}", term.value()) : term.formula();
  return text.find_first_of(splitting) != std::string::npos ? fmt::format("({})", text) : text;
}

bool is_nothing(const Term& term) { return term.value() == 0 && term.formula().empty(); }

Term combined(double value, const std::string& a, char sign, const std::string& b) {
  return {value, fmt::format("{}{}{}", a, sign, b)};
}

}  // namespace

Term::Term(double value, std::string formula)
    : value_(value), formula_(std::isfinite(value) ? std::move(formula) : "") {}

Term Term::standing_for(double value, double relative) const {
  const bool agrees = std::abs(value_ - value) <= relative * std::abs(value) + 1e-13;
  return {value, agrees ? formula_ : ""};
}

Term operator+(const Term& a, const Term& b) {
  if (is_nothing(a) || is_nothing(b)) return is_nothing(a) ? b : a;
  return combined(a.value() + b.value(), operand(a, ""), '+', operand(b, "-"));
}

Term operator-(const Term& a, const Term& b) {
  return combined(a.value() - b.value(), operand(a, ""), '-', operand(b, "+-"));
}

Term operator*(const Term& a, const Term& b) {
  return combined(a.value() * b.value(), operand(a, "+-"), '*', operand(b, "+-/"));
}

Term operator/(const Term& a, const Term& b) {
  return combined(a.value() / b.value(), operand(a, "+-"), '/', operand(b, "+-*/"));
}

Term raised(const Term& base, const Term& exponent) {
  return combined(std::pow(base.value(), exponent.value()), operand(base, "+-*/^"), '^',
                  operand(exponent, "+-*/^"));
}

Term sum(const Cells& cells) {
  if (cells.values.empty()) return 0;
  return {std::accumulate(cells.values.begin(), cells.values.end(), 0.0),
          fmt::format("SUM({})", cells.address)};
}

Term sum_of_products(const std::vector<Cells>& factors) {
  std::vector<double> products(factors.front().values.size(), 1);
  if (products.empty()) return 0;
  std::vector<std::string_view> addresses;
  for (const auto& [address, values] : factors) {
    addresses.push_back(address);
    std::ranges::transform(products, values, products.begin(), std::multiplies());
  }
  return {std::accumulate(products.begin(), products.end(), 0.0),
          fmt::format("SUMPRODUCT({})", fmt::join(addresses, ","))};
}

Sheet& Sheet::add_row(const Currency& currency) {
  rows_.push_back({{}, currency.prefix()});
  rows_.back().entries.reserve(keys_.size());
  return *this;
}

Sheet& Sheet::add_total(const Currency& currency) {
  add_row(currency).rows_.back().total = true;
  return *this;
}

Entry& Sheet::entry(std::string_view key) {
  std::vector<Entry>& entries = rows_.back().entries;
  if (entries.size() < keys_.size() && keys_[entries.size()] == key) return entries.emplace_back();
  const auto [column, is_new] = columns_.try_emplace(std::string(key), keys_.size());
  if (is_new) keys_.emplace_back(key);
  entries.resize(std::max(entries.size(), column->second + 1));
  return entries[column->second];
}

Sheet& Sheet::set(std::string_view key, std::string_view text) {
  entry(key) = {text.empty() ? Entry::Kind::blank : Entry::Kind::text, unknown, std::string(text)};
  return *this;
}

Sheet& Sheet::set(std::string_view key, Entry::Kind kind, const Term& term) {
  entry(key) = {kind, term.value(), term.formula()};
  return *this;
}

Sheet& Sheet::set_count(std::string_view key, std::size_t count) {
  return set(key, Entry::Kind::count, static_cast<double>(count));
}

std::string Sheet::column_address(std::string_view key) const {
  std::string letters;
  for (std::size_t rest = columns_.find(key)->second + 1; rest > 0; rest = (rest - 1) / 26) {
    letters.insert(letters.begin(), static_cast<char>('A' + (rest - 1) % 26));
  }
  return letters;
}

Term Sheet::cell(std::string_view key, std::size_t row) const {
  return {rows_[row].entries.at(columns_.find(key)->second).number,
          fmt::format("'{}'!{}{}", name_, column_address(key), row + first_row_number)};
}

Cells Sheet::cells(std::string_view key, std::size_t first, std::size_t end) const {
  if (first == end) return {};
  Cells cells{fmt::format("'{0}'!{1}{2}:{1}{3}", name_, column_address(key),
                          first + first_row_number, end - 1 + first_row_number),
              {}};
  const std::size_t column = columns_.find(key)->second;
  for (std::size_t row = first; row < end; ++row)
    cells.values.push_back(rows_[row].entries.at(column).number);
  return cells;
}

}  // namespace bqworth
