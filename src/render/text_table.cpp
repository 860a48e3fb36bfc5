#include "render/text_table.hpp"

#include <algorithm>
#include <numeric>

#include "render/columns.hpp"

namespace bqworth {
namespace {

constexpr std::size_t gutter = 2;
constexpr std::size_t narrowest_heading = 12;

struct ColumnWidth {
  std::size_t heading = 0;
  std::size_t text = 0;
  std::size_t aside = 0;  // with its brackets
  std::size_t given = 0;  // the width that the column gets

  std::size_t beside() const { return text + (aside > 0 ? aside + 1 : 0); }
};

struct Layout {
  std::vector<ColumnWidth> columns;
  bool beside = true;  // bands stand beside their values, not below them

  std::size_t total() const {
    std::size_t sum = gutter * (columns.size() - 1);
    for (const ColumnWidth& column : columns) sum += column.given;
    return sum;
  }
};

Layout layout_of(const Table& table) {
  Layout layout{std::vector<ColumnWidth>(table.columns.size())};
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    ColumnWidth& column = layout.columns[i];
    column.heading = width_of(printable(table.columns[i].heading));
    for (const std::vector<Cell>& row : table.rows) {
      column.text = std::max(column.text, width_of(printable(row[i].text)));
      if (!row[i].aside.empty()) column.aside = std::max(column.aside, width_of(row[i].aside) + 2);
    }
    column.given = std::max(column.heading, column.beside());
  }
  if (layout.total() <= page_width) return layout;

  layout.beside = false;
  for (ColumnWidth& column : layout.columns) {
    column.given = std::min(std::max({column.heading, column.text, column.aside}), page_width);
  }
  // A heading wraps before a name does.
  for (std::size_t i = 0; i < table.columns.size() && layout.total() > page_width; ++i) {
    ColumnWidth& column = layout.columns[i];
    column.given = std::min(column.given, std::max({column.text, column.aside, narrowest_heading}));
  }
  while (layout.total() > page_width) {
    --std::ranges::max_element(layout.columns, {}, &ColumnWidth::given)->given;
  }
  return layout;
}

std::vector<std::string> cell_lines(const Cell& cell, const ColumnWidth& column, bool beside) {
  const std::string text = printable(cell.text);
  std::string aside;
  if (!cell.aside.empty()) aside.append("(").append(cell.aside).append(")");
  if (beside && column.aside > 0) {
    return {text + " " + padded(aside, column.aside, Table::Align::left)};
  }
  std::vector<std::string> lines = wrapped(text, column.given);
  if (aside.empty()) return lines;
  for (std::string& line : wrapped(aside, column.given)) lines.push_back(std::move(line));
  return lines;
}

void add_row(std::vector<std::string>& out, const std::vector<std::vector<std::string>>& cells,
             const Table& table, const Layout& layout) {
  const std::size_t height = std::ranges::max(cells, {}, &std::vector<std::string>::size).size();
  for (std::size_t row = 0; row < height; ++row) {
    std::string& line = out.emplace_back();
    for (std::size_t i = 0; i < cells.size(); ++i) {
      line += padded(row < cells[i].size() ? cells[i][row] : "", layout.columns[i].given,
                     table.columns[i].align);
      line.append(gutter, ' ');
    }
    line.erase(line.find_last_not_of(' ') + 1);
  }
}

}  // namespace

std::string padded(const std::string& text, std::size_t width, Table::Align align) {
  const std::string padding(width - std::min(width, width_of(text)), ' ');
  return align == Table::Align::left ? text + padding : padding + text;
}

TableLines table_lines(const Table& table) {
  const Layout layout = layout_of(table);
  TableLines lines;
  std::vector<std::vector<std::string>> cells(table.columns.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const ColumnWidth& column = layout.columns[i];
    cells[i] = wrapped(printable(table.columns[i].heading), column.given);
    // A heading stands over the values, not over their bands.
    if (layout.beside && column.aside > 0) {
      const std::size_t room = column.given - column.heading;
      cells[i].front().append(std::min(column.aside + 1, room), ' ');
    }
  }
  add_row(lines.heading, cells, table, layout);
  for (const std::vector<Cell>& row : table.rows) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      cells[i] = cell_lines(row[i], layout.columns[i], layout.beside);
    }
    add_row(lines.body, cells, table, layout);
  }
  return lines;
}

}  // namespace bqworth
