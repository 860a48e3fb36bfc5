// CSV: the splitter, the search for the header, and numbers and times as cells spell them.
#include <array>
#include <cmath>

#include "input/jobs/records/csv_layout.hpp"
#include "input/jobs/records/fault.hpp"
#include "input/jobs/records/literals.hpp"
#include "input/jobs/records/number.hpp"
#include "input/jobs/records/timestamp.hpp"
#include "targets.hpp"

namespace bqworth::fuzz {
namespace {

using records::CsvDialect;
using Rows = std::vector<std::vector<std::string>>;

void add_rows(std::string_view text, CsvDialect dialect, Rows& rows) {
  std::string scratch;
  records::CsvSplitter splitter(text, dialect);
  for (std::vector<records::CsvField> fields; !splitter.done();) {
    splitter.next_row(fields);
    rows.emplace_back();
    for (const auto& field : fields) rows.back().emplace_back(field.value(scratch));
  }
  require(splitter.lines() == records::count_of(text, dialect.line_end), "each line is counted");
}

std::string all_quoted(const Rows& rows, CsvDialect dialect) {
  std::string text;
  for (const auto& row : rows) {
    for (const std::string& cell : row) {
      text += '"';
      for (const char letter : cell) text.append(letter == '"' ? 2 : 1, letter);
      text += {'"', dialect.delimiter};
    }
    text.back() = dialect.line_end;
  }
  return text;
}

void read_cell(std::string_view text, records::DecimalMark mark) {
  if (text.empty()) return;
  records::parse_timestamp({records::Cell::Kind::text, text}, mark, records::DateOrder::day_first);
  records::timestamp_problem(text, records::DateOrder::unsettled);
  records::literal_as_json(text);
  require(std::isfinite(records::parse_number(text, mark, false).value_or(0)),
          "a number is finite");
}

}  // namespace

void csv(std::string_view input) {
  const unsigned choice = take_choice(input);
  const CsvDialect dialect{std::array{',', '\t', ';', '|'}[choice % 4],
                           choice / 4 % 4 == 3 ? '\r' : '\n'};
  try {
    Rows rows;
    add_rows(input, dialect, rows);

    const std::size_t cut =
        records::whole_csv_rows(input.substr(0, input.size() / 2), dialect.line_end);
    Rows in_parts;
    add_rows(input.substr(0, cut), dialect, in_parts);
    add_rows(input.substr(cut), dialect, in_parts);
    require(in_parts == rows, "a cut between chunks changes nothing");

    Rows written_again;
    add_rows(all_quoted(rows, dialect), dialect, written_again);
    require(written_again == rows, "quoting changes nothing");

    for (const auto& row : rows) {
      for (const std::string& cell : row) read_cell(cell, records::DecimalMark(choice / 16 % 4));
    }
  } catch (const records::Fault&) {
    // The header must be found or refused whatever follows it.
  }
  records::Schema schema;
  schema.add("variant");
  for (const char* figure : {"slot_ms", "billed_bytes"}) schema.mark_as_figure(schema.add(figure));
  const records::CsvLayout layout = records::find_csv_layout(input, schema, {"fuzz.csv", 1});
  require(layout.header_end <= input.size(), "the header ends inside the file");
  for (const auto& column : layout.columns)
    require(column.index < layout.header.size(), "a known column has a heading");
}

}  // namespace bqworth::fuzz
