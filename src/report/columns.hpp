// A table's columns, each named and typed once. Text, JSON, CSV and sheets all follow from them.
#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "report/figures.hpp"

namespace bqworth {

// A part of a whole, which a reader sees in percent.
struct Share {
  double value = unknown;
};

// The price of one billing unit, which is shown with all its digits.
struct UnitPrice {
  Money value{unknown};
};

// How each format shows a value of each type. Without a value, an optional is null or blank.
namespace typed {

template <class T>
constexpr bool is_text = std::is_convertible_v<T, std::string_view>;
template <class T>
constexpr bool is_money = std::is_same_v<T, Money> || std::is_same_v<T, MoneyPerMonth>;
template <class T>
constexpr bool is_optional = requires(T value) {
  value.has_value();
};
template <class T>
constexpr bool is_estimate = requires(T value) {
  value.low;
};

template <class T>
Data data(const T& value) {
  if constexpr (is_optional<T>)
    return value ? typed::data(*value) : Data();
  else if constexpr (is_estimate<T>)
    return data_of(value);
  else if constexpr (std::is_same_v<T, Share> || std::is_same_v<T, UnitPrice>)
    return value.value;
  else
    return value;
}

template <class T>
Cell cell(const T& value, const MoneyText& money) {
  if constexpr (is_optional<T>)
    return value ? cell(*value, money) : Cell();
  else if constexpr (is_estimate<T>)
    return banded(value, [&](auto each) { return cell(each, money).text; });
  else if constexpr (is_text<T>)
    return std::string(value);
  else if constexpr (is_money<T>)
    return money(value);
  else if constexpr (std::is_same_v<T, Share>)
    return percent(value.value);
  else if constexpr (std::is_same_v<T, UnitPrice>)
    return money.price(value.value);
  else if constexpr (std::is_same_v<T, bool>)
    return value ? "yes" : "no";
  else if constexpr (std::is_arithmetic_v<T>)
    return figure(static_cast<double>(value));
  else if constexpr (requires { shown(value); })
    return shown(value);
  else
    return {};  // a list or a tree, which is for JSON alone
}

template <class T>
constexpr Entry::Kind kind = is_money<T> ? Entry::Kind::money
                             : std::is_same_v<T, Bytes> || std::is_same_v<T, SlotTime> ||
                                     std::is_same_v<T, WallTime> || std::is_integral_v<T>
                                 ? Entry::Kind::count
                                 : Entry::Kind::number;

// `worked` is a formula, which the cell takes if it gives the value.
template <class T>
void enter(Sheet& sheet, const std::string& key, const T& value, const Term& worked) {
  if constexpr (is_optional<T>) {
    if (value) enter(sheet, key, *value, worked);
  } else if constexpr (is_estimate<T>)
    sheet.set(key, kind<decltype(value.low)>, value, worked);
  else if constexpr (is_text<T>)
    sheet.set(key, value);
  else if constexpr (std::is_same_v<T, bool>)
    sheet.set(key, value ? "true" : "false");
  else if constexpr (std::is_same_v<T, Share>)
    sheet.set(key, Entry::Kind::share, value.value);
  else if constexpr (std::is_same_v<T, UnitPrice>)
    sheet.set(key, Entry::Kind::price, value.value.count());
  else if constexpr (std::is_arithmetic_v<T>)
    sheet.set(key, kind<T>, worked.standing_for(static_cast<double>(value)));
  else if constexpr (requires { value.count(); })
    sheet.set(key, kind<T>, worked.standing_for(value.count()));
}

}  // namespace typed

template <class Row>
class Columns {
 public:
  template <class Result>
  using OfRow = std::function<Result(const Row&)>;

  // A column is left out of each format in which it has no name.
  struct Column {
    std::string key;  // in JSON
    std::string sheet_key;
    std::string heading;  // in text
    std::string object;   // in JSON, that holds it together with its neighbours
    Table::Align align = Table::right;
    OfRow<bool> applies;
    OfRow<Data> data;
    std::function<Cell(const Row&, const MoneyText&)> cell;
    std::function<void(Sheet&, const std::string&, const Row&, const Term&)> enter;
    OfRow<Term> formula;

    Column& in_sheet_as(std::string name) {
      sheet_key = std::move(name);
      return *this;
    }
    Column& not_in_sheet() { return in_sheet_as(""); }
    Column& not_in_json() {
      key.clear();
      return *this;
    }
    // For a text. Unlike an optional, it keeps its place in a sheet whose first row lacks it.
    Column& null_if_empty() {
      data = [get = std::move(data)](const Row& row) {
        Data text = get(row);
        return text.json().template get_ref<const std::string&>().empty() ? Data() : text;
      };
      return *this;
    }
    Column& inside(std::string name) {
      object = std::move(name);
      return *this;
    }
    Column& only_where(OfRow<bool> test) {
      applies = std::move(test);
      return *this;
    }
    Column& worked_out_by(OfRow<Term> term) {
      formula = std::move(term);
      return *this;
    }
    Column& shown_as(OfRow<Cell> show) {
      cell = [show = std::move(show)](const Row& row, const MoneyText&) { return show(row); };
      return *this;
    }
  };

  explicit Columns(const Currency& currency = {})
      : currency_([currency](const Row&) { return currency; }) {}
  explicit Columns(OfRow<Currency> currency) : currency_(std::move(currency)) {}

  // `get` is a function of a row, or a pointer to one of its members.
  template <class Get>
  Column& add(const std::string& key, std::string heading, Get get) {
    using Value = std::remove_cvref_t<std::invoke_result_t<Get, const Row&>>;
    return columns_.emplace_back(
        Column{key,
               key,
               std::move(heading),
               "",
               typed::is_text<Value> ? Table::Align::left : Table::right,
               {},
               [get](const Row& row) { return typed::data(std::invoke(get, row)); },
               [get](const Row& row, const MoneyText& money) {
                 return typed::cell(std::invoke(get, row), money);
               },
               [get](Sheet& sheet, const std::string& name, const Row& row, const Term& worked) {
                 typed::enter(sheet, name, std::invoke(get, row), worked);
               },
               {}});
  }

  // Adds the columns of a part of the row. `part_of` gives a pointer, null where there is none.
  template <class Part, class PartOf>
  void include(const Columns<Part>& part, PartOf part_of) {
    for (const auto& own : part.all()) {
      columns_.push_back({own.key,
                          own.sheet_key,
                          own.heading,
                          own.object,
                          own.align,
                          [part_of, test = own.applies](const Row& row) {
                            return part_of(row) && (!test || test(*part_of(row)));
                          },
                          [part_of, get = own.data](const Row& row) { return get(*part_of(row)); },
                          [part_of, get = own.cell](const Row& row, const MoneyText& money) {
                            return get(*part_of(row), money);
                          },
                          [part_of, get = own.enter](Sheet& sheet, const std::string& name,
                                                     const Row& row, const Term& worked) {
                            get(sheet, name, *part_of(row), worked);
                          },
                          {}});
    }
  }

  Columns without(std::initializer_list<std::string_view> keys) const {
    Columns fewer = *this;
    std::erase_if(fewer.columns_,
                  [&](const Column& column) { return std::ranges::count(keys, column.key) > 0; });
    return fewer;
  }

  const std::deque<Column>& all() const { return columns_; }

  Data data(const Row& row) const {
    Data fields = Data::object();
    for (const Column& column : columns_) {
      if (column.key.empty() || (column.applies && !column.applies(row))) continue;
      fields.set_inside(column.object, column.key, column.data(row));
    }
    return fields;
  }

  // Each of these takes a range of rows, or of what converts to them.
  Data list(const auto& rows) const {
    Data::List items;
    for (const Row& row : rows) items.push_back(data(row));
    return items;
  }

  Table table(const auto& rows, std::string caption = "") const {
    Table table{std::move(caption), {}, {}};
    for (const Column& column : columns_) {
      if (!column.heading.empty()) table.columns.push_back({column.heading, column.align});
    }
    for (const Row& row : rows) {
      std::vector<Cell>& cells = table.rows.emplace_back();
      const MoneyText money{currency_(row)};
      for (const Column& column : columns_) {
        if (column.heading.empty()) continue;
        cells.push_back(!column.applies || column.applies(row) ? column.cell(row, money) : Cell());
      }
    }
    return table;
  }

  Sheet sheet(std::string name, const auto& rows) const {
    Sheet sheet(std::move(name));
    for (const Row& row : rows) {
      sheet.add_row(currency_(row));
      for (const Column& column : columns_) {
        if (column.sheet_key.empty() || (column.applies && !column.applies(row))) continue;
        column.enter(sheet, column.sheet_key, row, column.formula ? column.formula(row) : unknown);
      }
    }
    return sheet;
  }

 private:
  OfRow<Currency> currency_;
  std::deque<Column> columns_;
};

}  // namespace bqworth
