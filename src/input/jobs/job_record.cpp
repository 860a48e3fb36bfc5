#include "input/jobs/job_record.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "input/jobs/records/fault.hpp"
#include "input/jobs/records/number.hpp"

namespace bqworth::jobs {
namespace {

using records::Cell;
using records::Fault;

// BigQuery's own figures are INT64, and no sum of such figures can overflow a double.
constexpr double largest_figure = 0x1p63;

}  // namespace

void JobRecord::refuse(Field field, const Cell& cell, std::string_view problem,
                       const std::string& fix) const {
  const std::string_view value =
      cell.kind < Cell::Kind::object ? record_.text(cell) : record_.text(slot(field));
  throw Fault(fmt::format("{} is {}, {}", record_.name(slot(field)), in_quotes(value), problem),
              fix);
}

bool JobRecord::is_true(Field field) const {
  const std::string_view written = text(field);
  const auto is_written = [&](std::string_view word) { return is_word(written, word); };
  constexpr std::array<std::string_view, 6> no{"FALSE", "0", "NO", "F", "N", "0.0"};
  constexpr std::array<std::string_view, 6> yes{"TRUE", "1", "YES", "T", "Y", "1.0"};
  if (std::any_of(no.begin(), no.end(), is_written)) return false;
  if (std::any_of(yes.begin(), yes.end(), is_written)) return true;
  refuse(field, record_[slot(field)], "which is neither true nor false", "Write true or false");
}

void JobRecord::refuse_unit(Field field) const {
  const std::string_view header = record_.name(slot(field));
  const std::string plain = records::plain_name(header);
  const auto says = [&](const char* word) { return plain.find(word) != std::string::npos; };
  const int power = says("kb") ? 1 : says("mb") ? 2 : says("gb") || says("giga") ? 3 : 4;
  throw Fault(
      fmt::format("the column {} may count in powers of 1024 or of 1000", in_quotes(header)),
      fmt::format("Pass --column '{0}={1}:{2}iB' for the first, or --column '{0}={1}:1e{3}'",
                  name_of(field), header, " KMGT"[power], 3 * power));
}

// Beside billed bytes, a column such as gb_processed seldom needs its unit.
double JobRecord::processed_without_unit(const Cell& cell) {
  const double billed = figure(Field::billed);
  if (billed > 0) return unknown;
  const auto number = records::parse_number(record_.text(cell), record_.decimal_mark(), true);
  // Outside a reservation no bytes are derived from it, and only whether it is zero counts.
  const bool size_counts = !known(billed) || has(Field::reservation) || has(Field::edition) ||
                           flag(Field::dry_run) || map_.details.processed;
  if (!number || (*number != 0 && size_counts)) refuse_unit(Field::processed);
  return *number;
}

double JobRecord::figure(Field field, const Cell& cell) {
  if (!holds_value(cell)) return unknown;
  const double scale = map_.scales[(choice(field) & ~FieldChoices::without_value) >> 32];
  if (!known(scale)) {
    if (field != Field::processed) refuse_unit(field);
    return processed_without_unit(cell);
  }
  std::optional<double> number;
  if (cell.kind == Cell::Kind::number) {
    number = cell.number;
  } else if (const std::int64_t digits = records::digits_value(cell.text); digits >= 0) {
    number = static_cast<double>(digits);
  } else if (cell.kind == Cell::Kind::text) {
    number = records::parse_number(cell.text, record_.decimal_mark(), scale == 1);
    rounded_ = rounded_ || records::lost_digits(cell.text);
  }
  if (!number) {
    refuse(field, cell, "which is not a number",
           cell.kind == Cell::Kind::object
               ? records::save_as_records
               : "Write the number alone, or leave it empty if it is not known");
  }
  if (*number < 0 || *number * scale > largest_figure) {
    refuse(field, cell, *number < 0 ? "which is negative" : "which is more than BigQuery can count",
           "Correct it, or leave it empty if it is not known");
  }
  return *number * scale + 0.0;  // -0 becomes 0
}

std::optional<records::Timestamp> JobRecord::time(Field field, const Cell& cell) const {
  if (!holds_value(cell)) return std::nullopt;
  const records::DateOrder order = record_.date_order();
  const auto stamp = records::parse_timestamp(cell, record_.decimal_mark(), order);
  if (stamp) return stamp;
  refuse(field, cell, records::timestamp_problem(record_.text(cell), order),
         records::timestamp_fix);
}

}  // namespace bqworth::jobs
