#include "input/jobs/records/csv_layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "core/text.hpp"
#include "input/jobs/records/export_kind.hpp"
#include "input/jobs/records/fault.hpp"
#include "input/jobs/records/number.hpp"
#include "input/jobs/records/spreadsheet_time.hpp"

namespace bqworth::records {
namespace {

constexpr std::size_t lines_searched = 30;
constexpr std::size_t widest_header = std::size_t{1} << 16;  // in bytes

using Row = std::vector<CsvField>;

// False at the end and at a malformed row, which is reported when the rows are read in earnest.
bool try_row(CsvSplitter& splitter, Row& row) {
  if (splitter.done()) return false;
  try {
    splitter.next_row(row);
    return true;
  } catch (const Fault&) {
    return false;
  }
}

char line_end_of(std::string_view head) {
  const std::size_t end = head.find_first_of("\r\n");
  const std::size_t after = head.find_first_not_of('\r', end);
  const bool bare_return = after != std::string_view::npos && head[after] != '\n';
  return bare_return ? '\r' : '\n';
}

struct Candidate {
  CsvLayout layout;
  std::size_t start = 0;
};

// Reads the line at `start` as a header.
std::optional<Candidate> candidate_at(std::string_view head, std::size_t start, CsvDialect dialect,
                                      const Schema& schema) {
  const std::string_view text = head.substr(start, widest_header);
  CsvSplitter splitter(text, dialect);
  Row row;
  if (!try_row(splitter, row) || is_blank_row(row)) return std::nullopt;
  Candidate found{{}, start};
  found.layout.dialect = dialect;
  found.layout.header_end = start + text.size() - splitter.rest().size();
  std::string scratch;
  for (std::size_t index = 0; index < row.size(); ++index) {
    const std::string& name = found.layout.header.emplace_back(row[index].value(scratch));
    if (const Slot slot = schema.find(Schema::root, name); slot != Schema::root) {
      found.layout.columns.push_back({index, slot});
    }
  }
  return found;
}

std::optional<Candidate> best_candidate(std::string_view head, const Schema& schema) {
  const char line_end = line_end_of(head);
  std::optional<Candidate> best;
  std::size_t start = 0;
  for (std::size_t line = 0; line < lines_searched && start < head.size(); ++line) {
    const std::string_view text = head.substr(start, head.find(line_end, start) - start);
    for (const char delimiter : {',', '\t', ';', '|'}) {
      if (delimiter != ',' && text.find(delimiter) == std::string_view::npos) continue;
      auto next = candidate_at(head, start, {delimiter, line_end}, schema);
      if (!next) continue;
      const auto known = next->layout.columns.size();
      const bool wider = best && best->start == start && known == best->layout.columns.size() &&
                         next->layout.header.size() > best->layout.header.size();
      if (!best || wider || known > best->layout.columns.size()) best = std::move(next);
    }
    if (best && best->layout.columns.size() >= 3) break;  // no title names that many
    // The header of another export may name fewer of the wanted fields than one of its rows does.
    const auto kind = best ? kind_with_columns(best->layout.header) : std::nullopt;
    if (kind == ExportKind::storage || kind == ExportKind::reservations) break;
    start += text.size() + 1;
  }
  return best;
}

std::string_view figure_in(const Row& row, const CsvLayout::Column& column, const Schema& schema) {
  const bool there = schema[column.slot].figure && column.index < row.size();
  return there ? trimmed(row[column.index].written) : std::string_view();
}

// Sorting a file can move its header down, and the rows above must not pass for a title.
void refuse_rows_above(std::string_view title, const CsvLayout& layout, const Schema& schema,
                       const Origin& start) {
  CsvSplitter splitter(title, layout.dialect);
  Row row;
  for (std::size_t line = 0; try_row(splitter, row); line = splitter.lines()) {
    if (row.size() != layout.header.size()) continue;
    const auto has_figure = [&](const CsvLayout::Column& column) {
      return parse_number(figure_in(row, column, schema), DecimalMark::point, true).has_value();
    };
    if (std::any_of(layout.columns.begin(), layout.columns.end(), has_figure)) {
      throw InputError({start.source, start.line + line}, "this row of figures is above the header",
                       "Move the header to the top");
    }
  }
}

void refuse_twin_columns(const CsvLayout& layout, const Origin& origin) {
  std::vector<CsvLayout::Column> columns = layout.columns;
  std::stable_sort(columns.begin(), columns.end(), [](auto a, auto b) { return a.slot < b.slot; });
  const auto twin = std::adjacent_find(columns.begin(), columns.end(),
                                       [](auto a, auto b) { return a.slot == b.slot; });
  if (twin == columns.end()) return;
  throw InputError(
      origin,
      fmt::format("the columns {} and {} have the same name",
                  in_quotes(layout.header[twin[0].index]), in_quotes(layout.header[twin[1].index])),
      "Rename or remove one of them");
}

// Fields up to the last one that holds something.
std::size_t used_width(const Row& row) {
  std::size_t width = row.size();
  while (width > 0 && trimmed(row[width - 1].written).empty()) --width;
  return width;
}

void learn_from_rows(std::string_view rows, const Schema& schema, CsvLayout& layout) {
  std::size_t named = layout.header.size();
  while (named > 0 && layout.header[named - 1].empty()) --named;
  bool point = false;
  bool comma = false;
  CsvSplitter splitter(rows, layout.dialect);
  for (Row row; try_row(splitter, row);) {
    if (is_blank_row(row)) continue;
    if (layout.width == 0) {
      const bool fits = row.size() >= named && used_width(row) <= layout.header.size();
      layout.width = fits ? row.size() : layout.header.size();
    }
    for (const CsvLayout::Column& column : layout.columns) {
      const auto shown = mark_shown_by(figure_in(row, column, schema));
      point = point || shown == DecimalMark::point;
      comma = comma || shown == DecimalMark::comma;
      if (!layout.date_order && column.index < row.size() &&
          order_shown_by(row[column.index].written))
        layout.date_order = DateOrder::unsettled;
    }
  }
  if (point != comma) {
    layout.decimal_mark = point ? DecimalMark::point : DecimalMark::comma;
  } else if (!point && layout.dialect.delimiter != ';') {
    layout.decimal_mark = DecimalMark::likely_point;
  }
}

}  // namespace

bool is_blank_row(const std::vector<CsvField>& fields) {
  return std::all_of(fields.begin(), fields.end(), [](const CsvField& field) {
    return std::all_of(field.written.begin(), field.written.end(), [](char letter) {
      return letter == ' ' || letter == '\t' || letter == '\r';
    });
  });
}

CsvLayout find_csv_layout(std::string_view head, const Schema& schema, const Origin& start) {
  std::optional<Candidate> best = best_candidate(head, schema);
  if (!best) {
    throw InputError(start, "the file is not JSON, and has no CSV header",
                     "Export it as CSV with a header row, or as JSON");
  }
  CsvLayout& layout = best->layout;
  const std::string_view title = head.substr(0, best->start);
  refuse_rows_above(title, layout, schema, start);
  refuse_twin_columns(layout,
                      {start.source, start.line + count_of(title, layout.dialect.line_end)});
  const std::string_view rows = head.substr(layout.header_end);
  learn_from_rows(rows, schema, layout);
  layout.first_rows = rows.substr(0, whole_csv_rows(rows, layout.dialect.line_end));
  return std::move(layout);
}

}  // namespace bqworth::records
