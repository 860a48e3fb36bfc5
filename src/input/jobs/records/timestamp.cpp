#include "input/jobs/records/timestamp.hpp"

#include <array>
#include <cmath>

#include "core/number.hpp"
#include "input/jobs/records/number.hpp"
#include "input/jobs/records/spreadsheet_time.hpp"

namespace bqworth::records {
namespace {

namespace chrono = std::chrono;

// Takes pieces off the front of a text. Once a piece is missing, `ok` stays false.
struct Scanner {
  std::string_view rest;
  bool ok = true;

  bool take(char letter) {
    if (!rest.starts_with(letter)) return false;
    rest.remove_prefix(1);
    return true;
  }
  void need(bool found) { ok = ok && found; }

  // At most `width` digits.
  unsigned digits(std::size_t width) {
    std::string_view field = rest.substr(0, width);
    const std::optional<unsigned> number = take_number<unsigned>(field);
    need(number.has_value());
    rest.remove_prefix(static_cast<std::size_t>(field.data() - rest.data()));
    return number.value_or(0);
  }
  unsigned below(unsigned limit) {
    const unsigned number = digits(2);
    need(number < limit);
    return number;
  }
};

chrono::microseconds fraction(Scanner& text) {
  constexpr std::array<unsigned, 7> scale{0, 100'000, 10'000, 1'000, 100, 10, 1};
  const std::size_t before = text.rest.size();
  const unsigned digits = text.digits(6);
  const chrono::microseconds part(digits * scale[before - text.rest.size()]);
  while (!text.rest.empty() && text.rest[0] >= '0' && text.rest[0] <= '9')
    text.rest.remove_prefix(1);
  return part;
}

chrono::minutes offset_from_utc(Scanner& text) {
  text.take(' ');
  if (text.rest.starts_with("UTC") || text.rest.starts_with("GMT")) text.rest.remove_prefix(3);
  if (text.take('Z') || text.take('z') || text.rest.empty()) return {};
  const bool west = text.take('-');
  text.need(west || text.take('+'));
  chrono::minutes offset = chrono::hours(text.below(24));
  if (text.take(':') || !text.rest.empty()) offset += chrono::minutes(text.below(60));
  return west ? -offset : offset;
}

std::optional<Timestamp> from_calendar(std::string_view written) {
  Scanner text{written};
  const chrono::year year(static_cast<int>(text.digits(4)));
  text.need(text.take(written[4]));
  const chrono::month month(text.digits(2));
  text.need(text.take(written[4]));
  const chrono::year_month_day date(year, month, chrono::day(text.digits(2)));
  text.need(date.ok() && (text.take(' ') || text.take('T') || text.take('t')));

  chrono::microseconds time = chrono::hours(text.below(24));
  text.need(text.take(':'));
  time += chrono::minutes(text.below(60));
  TimeGrain grain = TimeGrain::minute;
  if (text.take(':')) {
    time += chrono::seconds(text.below(61));
    grain = text.take('.') || text.take(',') ? TimeGrain::fine : TimeGrain::second;
    if (grain == TimeGrain::fine) time += fraction(text);
  }
  time -= offset_from_utc(text);
  if (!text.ok || !text.rest.empty()) return std::nullopt;
  return Timestamp{chrono::sys_days(date) + time, grain};
}

// 2026030209 and 2603020905 are hours and minutes of 2 March 2026, not seconds in 2034 and 2052.
bool is_run_together_date(double count) {
  if (count < 2e9 || count >= 4e9 || count != std::floor(count)) return false;
  const auto pair = [&](double place) { return static_cast<int>(std::fmod(count / place, 100)); };
  const auto month_day_hour = [&](double place) {
    return pair(place) >= 1 && pair(place) <= 12 && pair(place / 100) >= 1 &&
           pair(place / 100) <= 31 && pair(place / 1e4) < 24;
  };
  return (count < 2.1e9 && month_day_hour(1e4)) || (month_day_hour(1e6) && pair(1) < 60);
}

std::optional<Timestamp> from_epoch(double count) {
  static constexpr std::array<std::pair<double, double>, 4> units{
      {{1e3, 1e3}, {1.0, 1e6}, {1e6, 1.0}, {1e9, 1e-3}}};
  for (const auto& [per_second, micros] : units) {
    if (count < 1e9 * per_second || count >= 1e10 * per_second) continue;
    if (per_second == 1 && is_run_together_date(count)) break;
    const double exact = count * micros;
    auto since = static_cast<std::int64_t>(exact);
    if (static_cast<double>(since) != exact) since = std::llround(exact);
    return Timestamp{
        chrono::sys_days() + chrono::microseconds(since),
        per_second > 1 || count != std::floor(count) ? TimeGrain::fine : TimeGrain::second};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Timestamp> parse_timestamp(const Cell& cell, DecimalMark mark, DateOrder order) {
  if (cell.kind == Cell::Kind::number) return from_epoch(cell.number);
  if (const std::int64_t digits = digits_value(cell.text); digits >= 0) {
    return from_epoch(static_cast<double>(digits));
  }
  if (cell.text.size() > 4 && (cell.text[4] == '-' || cell.text[4] == '/')) {
    if (const auto stamp = from_calendar(cell.text)) return stamp;
  }
  if (cell.text.find(':') != std::string_view::npos) {
    const std::string standard = respell_time(cell.text, order).text;
    return standard.empty() ? std::nullopt : from_calendar(standard);
  }
  const std::optional<double> count = parse_number(cell.text, mark, true);
  return count && !lost_digits(cell.text) ? from_epoch(*count) : std::nullopt;
}

std::string_view timestamp_problem(std::string_view written, DateOrder order) {
  const std::optional<double> count = plain_number(written);
  if (!count) return respell_time(written, order).problem;
  if (is_run_together_date(*count))
    return "which looks like a date and an hour run together, not seconds since 1970";
  if (*count > 36'526 && *count < 73'051) return "which looks like a spreadsheet's count of days";
  return lost_digits(written) ? "which has lost its last digits" : "which is no time since 1970";
}

}  // namespace bqworth::records
