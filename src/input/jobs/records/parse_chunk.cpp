#include "input/jobs/records/parse_chunk.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "input/jobs/records/fault.hpp"
#include "input/jobs/records/number.hpp"

namespace bqworth::records {
namespace {

using Row = std::vector<CsvField>;

// Shards that were joined with `cat` bring their headers along.
bool is_header(const Row& row, const CsvLayout& layout, const Schema& schema) {
  for (const auto [index, slot] : layout.columns) {
    if (!schema[slot].figure || index >= row.size()) continue;
    const std::string_view cell = row[index].written;
    if (cell.empty() || (cell.front() >= '0' && cell.front() <= '9')) return false;
    break;
  }
  const auto same = [](const CsvField& field, const std::string& name) {
    return plain_name(field.written) == plain_name(name);
  };
  return std::equal(row.begin(), row.end(), layout.header.begin(), layout.header.end(), same);
}

void check_width(const Row& row, const CsvLayout& layout) {
  const std::size_t wanted = layout.header.size();
  const auto extra = row.begin() + static_cast<std::ptrdiff_t>(std::min(wanted, row.size()));
  if (row.size() == wanted || (row.size() == layout.width && is_blank_row({extra, row.end()}))) {
    return;
  }
  throw Fault(
      fmt::format("the row that starts with {} has {}, but the header has {}",
                  in_quotes(trimmed(row.front().written)), counted(row.size(), "field"), wanted),
      row.size() < wanted
          ? "If the file is cut off, export it again; otherwise complete or remove the row"
          : fmt::format("Put quotes around each value that holds \"{}\"",
                        layout.dialect.delimiter));
}

// The letters of what a row says outside its figures.
std::string caption(Row row, const CsvLayout& layout, const Schema& schema) {
  for (const auto [index, slot] : layout.columns) {
    if (schema[slot].figure) row[index] = {};
  }
  std::string words;
  for (const CsvField& cell : row) words += plain_name(cell.written);
  std::erase_if(words, [](char letter) { return letter >= '0' && letter <= '9'; });
  return words;
}

// Whether `last` has a figure as large as all the others of its column together.
bool has_a_sum(const Row& last, const std::vector<Row>& others, const CsvLayout& layout,
               const Schema& schema) {
  return std::any_of(layout.columns.begin(), layout.columns.end(), [&](CsvLayout::Column column) {
    if (!schema[column.slot].figure) return false;
    const auto figure = [&](const Row& row) {
      return parse_number(trimmed(row[column.index].written), layout.decimal_mark, true)
          .value_or(0);
    };
    double sum = 0;
    for (const Row& row : others) sum += figure(row);
    return sum > 0 && figure(last) >= 0.99 * sum;
  });
}

std::vector<Row> rows_in(std::string_view text, const CsvLayout& layout, const Schema& schema) {
  std::vector<Row> rows;
  CsvSplitter splitter(text, layout.dialect);
  for (Row row; !splitter.done();) {
    splitter.next_row(row);
    const bool fits = row.size() >= layout.header.size();
    if (fits && !is_blank_row(row) && !is_header(row, layout, schema)) rows.push_back(row);
  }
  return rows;
}

// A spreadsheet's closing row of sums would double every total. Unlike the rows above it, it says
// "Total" or nothing at all.
void refuse_sums(const Row& last, const Chunk& chunk, const Schema& schema) {
  const CsvLayout& layout = *chunk.csv;
  const std::string words = caption(last, layout, schema);
  constexpr std::array captions{"", "total", "totals", "grandtotal", "subtotal", "sum", "average"};
  if (std::find(captions.begin(), captions.end(), words) == captions.end()) return;
  std::vector<Row> above = rows_in(chunk.rows, layout, schema);
  above.pop_back();
  if (above.size() < 2 && chunk.rows.size() < layout.first_rows.size())
    above = rows_in(layout.first_rows, layout, schema);
  const auto says_the_same = [&](const Row& row) {
    const std::string said = caption(row, layout, schema);
    return words.empty() ? said.empty() : said.find(words) != std::string::npos;
  };
  if (above.size() < 2 || std::any_of(above.begin(), above.end(), says_the_same)) return;
  if (words.empty() && !has_a_sum(last, above, layout, schema)) return;
  throw Fault("the last row looks like a total of the rows above",
              "Delete it or, if it is a record like the others, give it a name of its own");
}

}  // namespace

void parse_chunk(const Chunk& chunk, const std::string& file, const Schema& schema,
                 RecordParser& parser, Batch& batch) {
  std::size_t line = 0;
  try {
    for (const JsonSpan& object : chunk.objects) {
      line = object.line;
      parser.load_json(object.text, line);
      batch.add(parser);
    }
    if (chunk.csv == nullptr) return;
    Row last;
    std::size_t last_line = 0;
    CsvSplitter splitter(chunk.rows, chunk.csv->dialect);
    for (Row row; !splitter.done();) {
      line = chunk.first_line + splitter.lines();
      splitter.next_row(row);
      if (is_blank_row(row) || is_header(row, *chunk.csv, schema)) continue;
      check_width(row, *chunk.csv);
      parser.load_csv(row, *chunk.csv, line);
      batch.add(parser);
      last.swap(row);
      last_line = line;
    }
    line = last_line;
    // Only empty rows may follow in the next chunk.
    if (!last.empty()) refuse_sums(last, chunk, schema);
  } catch (const Fault& fault) {
    throw fault.at({file, line});
  }
}

}  // namespace bqworth::records
