// The CSV splitter against libcsv, on seeded random text.
#include "input/jobs/records/csv_split.hpp"

#include <csv.h>
#include <doctest/doctest.h>

#include <optional>
#include <random>

#include "core/text.hpp"
#include "input/jobs/records/fault.hpp"

namespace bqworth::records {
namespace {

using Rows = std::vector<std::vector<std::string>>;

// The two differ on whether a blank line is a row.
Rows without_blank_lines(Rows rows) {
  std::erase_if(rows,
                [](const auto& row) { return row.empty() || (row.size() == 1 && row[0].empty()); });
  return rows;
}

std::optional<Rows> by_libcsv(const std::string& text, char delimiter) {
  const auto field = [](void* bytes, std::size_t size, void* rows) {
    const std::string_view value(static_cast<const char*>(bytes), size);
    static_cast<Rows*>(rows)->back().emplace_back(trimmed(value));
  };
  const auto row = [](int, void* rows) { static_cast<Rows*>(rows)->emplace_back(); };
  Rows rows(1);
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
  csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
  const bool valid =
      csv_parse(&parser, text.data(), text.size(), field, row, &rows) == text.size() &&
      csv_fini(&parser, field, row, &rows) == 0;
  csv_free(&parser);
  return valid ? std::optional(without_blank_lines(rows)) : std::nullopt;
}

Rows by_splitter(std::string_view text, char delimiter) {
  Rows rows;
  std::string scratch;
  CsvSplitter splitter(text, {delimiter});
  for (std::vector<CsvField> fields; !splitter.done();) {
    splitter.next_row(fields);
    rows.emplace_back();
    for (const CsvField& field : fields) rows.back().emplace_back(field.value(scratch));
  }
  CHECK(splitter.lines() == count_of(text, '\n'));
  return without_blank_lines(rows);
}

}  // namespace

TEST_CASE("text that libcsv accepts splits the same way, whole or cut into chunks") {
  const std::vector<std::string> pieces{"a",    "é",  ",",    ";",   "\n",
                                        "\r\n", "\"", "\"\"", ",\"", "\","};
  std::mt19937 random(1);
  int compared = 0;
  for (int trial = 0; trial < 20000; ++trial) {
    std::string text;
    for (auto count = random() % 14; count > 0; --count) text += pieces[random() % pieces.size()];
    const char delimiter = trial % 4 == 0 ? ';' : ',';
    const std::optional<Rows> expected = by_libcsv(text, delimiter);
    if (!expected) continue;
    ++compared;
    CAPTURE(text);
    // The splitter scans 1,024 bytes at a time, in words of 64.
    const std::string filler = std::string(1000 + trial % 24, 'a') + "\n";
    REQUIRE(by_splitter(filler + text, delimiter) == by_libcsv(filler + text, delimiter));
    REQUIRE(by_splitter(text, delimiter) == *expected);

    const std::size_t cut = whole_csv_rows(text.substr(0, random() % (text.size() + 1)), '\n');
    Rows joined = by_splitter(text.substr(0, cut), delimiter);
    for (const auto& row : by_splitter(text.substr(cut), delimiter)) joined.push_back(row);
    REQUIRE(joined == *expected);
  }
  CHECK(compared > 3000);
}

TEST_CASE("quotes inside a bare field must come in pairs") {
  CHECK(by_splitter("a\t{\"k\":1}\n", '\t') == Rows{{"a", "{\"k\":1}"}});
  CHECK_THROWS_AS(by_splitter("a\"b,c\"\n", ','), Fault);
  CHECK_THROWS_AS(by_splitter("\"a\"b\n", ','), Fault);
}

}  // namespace bqworth::records
