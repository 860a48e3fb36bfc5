// Unrounded figures in named columns, some with the spreadsheet formula that gives them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/currency.hpp"
#include "stats/simulator.hpp"

namespace bqworth {

// A figure, and the formula from which a spreadsheet works it out, if there is one. A figure that
// is not finite has none: a spreadsheet would take its cell for zero.
class Term {
 public:
  Term(double value, std::string formula = "");

  double value() const { return value_; }
  const std::string& formula() const { return formula_; }
  // `value`, with this term's formula if that gives the same to `relative` error.
  Term standing_for(double value, double relative = 1e-9) const;

 private:
  double value_;
  std::string formula_;
};

Term operator+(const Term& a, const Term& b);
Term operator-(const Term& a, const Term& b);
Term operator*(const Term& a, const Term& b);
Term operator/(const Term& a, const Term& b);
Term raised(const Term& base, const Term& exponent);

// Cells of one column, one below the other.
struct Cells {
  std::string address;
  std::vector<double> values;
};

Term sum(const Cells& cells);
Term sum_of_products(const std::vector<Cells>& factors);

struct Entry {
  // `price` and `factor` are inputs: formulas follow when they are changed.
  enum class Kind : std::uint8_t { blank, text, count, number, share, money, price, factor };

  Kind kind = Kind::blank;
  double number = unknown;
  std::string text;  // of a number, its formula
};

class Sheet {
 public:
  struct Row {
    std::vector<Entry> entries;  // may end before the columns do
    std::string money_prefix;
    bool total = false;
  };

  explicit Sheet(std::string name) : name_(std::move(name)) {}

  // Each `set` that follows fills this row. A column is made when its key is first set.
  Sheet& add_row(const Currency& currency = {});
  Sheet& add_total(const Currency& currency);
  Sheet& set(std::string_view key, std::string_view text);
  Sheet& set(std::string_view key, Entry::Kind kind, const Term& term);
  Sheet& set_count(std::string_view key, std::size_t count);
  // KEY, KEY_low and KEY_high. `worked` is a formula that may give the value.
  template <class Q>
  Sheet& set(std::string_view key, Entry::Kind kind, const Estimate<Q>& estimate,
             const Term& worked = unknown, double relative = 1e-9) {
    const std::string name(key);
    return set(key, kind, worked.standing_for(estimate.value.count(), relative))
        .set(name + "_low", kind, estimate.low.count())
        .set(name + "_high", kind, estimate.high.count());
  }

  // For formulas, here or on other sheets. Rows are counted from zero, below the headings.
  Term cell(std::string_view key, std::size_t row) const;
  Term cell(std::string_view key) const { return cell(key, rows_.size() - 1); }
  Cells cells(std::string_view key, std::size_t first, std::size_t end) const;

  const std::string& name() const { return name_; }
  const std::vector<std::string>& keys() const { return keys_; }
  const std::vector<Row>& rows() const { return rows_; }
  std::size_t size() const { return rows_.size(); }

 private:
  Entry& entry(std::string_view key);
  std::string column_address(std::string_view key) const;

  std::string name_;
  std::vector<std::string> keys_;
  std::map<std::string, std::size_t, std::less<>> columns_;
  std::vector<Row> rows_;
};

}  // namespace bqworth
