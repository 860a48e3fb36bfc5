#include "input/jobs/records/spreadsheet_time.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/number.hpp"
#include "core/text.hpp"

namespace bqworth::records {
namespace {

constexpr std::string_view not_a_time = "which is not a date with a time of day";

// Takes the longest run of `letters` off the front.
std::string_view take_run(std::string_view& text, std::string_view letters) {
  const std::string_view run = text.substr(0, text.find_first_not_of(letters));
  text.remove_prefix(run.size());
  return run;
}

// In lower case.
struct TimeParts {
  std::array<std::string, 3> date;  // each a number or a word, in the order written
  std::string clock;                // such as 1:00:07.5
  std::string rest;                 // such as pm pst
};

std::optional<TimeParts> parts_of_time(std::string_view written) {
  std::string lower = lower_case(written);
  for (const std::string_view space : {"\u202F", "\u00A0"}) {
    for (std::size_t at = 0; (at = lower.find(space)) != std::string::npos;)
      lower.erase(at, space.size() - 1)[at] = ' ';
  }
  std::string_view text = lower;
  TimeParts parts;
  for (std::string& part : parts.date) {
    part = take_run(text, "0123456789");
    if (part.empty()) part = take_run(text, "abcdefghijklmnopqrstuvwxyz");
    if (part.empty() || take_run(text, " /.,-t").empty()) return std::nullopt;
  }
  parts.clock = take_run(text, "0123456789:.,");
  parts.rest = trimmed(text);
  if (parts.clock.find(':') == std::string::npos) return std::nullopt;
  return parts;
}

// From 1, or 0 for any other word.
unsigned month_named(std::string_view word) {
  constexpr std::array<std::string_view, 12> months{
      "january", "february", "march",     "april",   "may",      "june",
      "july",    "august",   "september", "october", "november", "december"};
  for (unsigned month = 0; month < months.size() && word.size() >= 3; ++month) {
    if (months[month].starts_with(word)) return month + 1;
  }
  return 0;
}

unsigned number_in(std::string_view digits) { return plain_number<unsigned>(digits).value_or(0); }

std::optional<DateOrder> order_of(const TimeParts& parts) {
  const unsigned first = number_in(parts.date[0]);
  const unsigned second = number_in(parts.date[1]);
  if (first == 0 || second == 0 || first > 31 || second > 31) return std::nullopt;
  if (first <= 12 && second > 12) return DateOrder::month_first;
  // 25/03/26 may as well start with the year.
  if (first > 12 && second <= 12 && parts.date[2].size() == 4) return DateOrder::day_first;
  return DateOrder::unsettled;
}

RespeltTime respell_date(const TimeParts& parts, DateOrder order) {
  const auto& [first, second, third] = parts.date;
  if (first.size() == 4 && all_digits(first))
    return {fmt::format("{}-{}-{}", first, second, third)};
  const bool short_year = third.size() == 2;
  const auto date = [&](unsigned month, const std::string& day) -> RespeltTime {
    return {fmt::format("{}{}-{}-{}", short_year ? "20" : "", parts.date[2], month, day)};
  };
  if (!short_year && third.size() != 4) return {"", not_a_time};
  if (const unsigned month = month_named(first)) return date(month, second);
  const unsigned named = month_named(second);
  const std::optional<DateOrder> shown = named > 0 ? DateOrder::unsettled : order_of(parts);
  if (!shown) return {"", not_a_time};
  if (order == DateOrder::unsettled) order = *shown;
  if (short_year && (named > 0 || order != DateOrder::month_first))
    return {"", "whose year of two digits leaves open which number is the year, month or day"};
  if (named > 0) return date(named, first);
  if (shown != DateOrder::unsettled && shown != order)
    return {"", "but other dates in the file have the day and the month the other way round"};
  if (order == DateOrder::unsettled && number_in(first) != number_in(second))
    return {"", "and it cannot be told whether the day or the month comes first"};
  return order == DateOrder::day_first ? date(number_in(second), first)
                                       : date(number_in(first), second);
}

// CST, IST, BST and AST are left out, as each is in wide use for several zones.
std::string_view offset_of_zone(std::string_view zone) {
  constexpr std::pair<std::string_view, std::string_view> zones[] = {
      {"etc/utc", "Z"}, {"hst", "-10"},  {"akst", "-09"}, {"akdt", "-08"}, {"pst", "-08"},
      {"pdt", "-07"},   {"mst", "-07"},  {"mdt", "-06"},  {"cdt", "-05"},  {"est", "-05"},
      {"edt", "-04"},   {"brt", "-03"},  {"wet", "Z"},    {"west", "+01"}, {"cet", "+01"},
      {"cest", "+02"},  {"eet", "+02"},  {"eest", "+03"}, {"sast", "+02"}, {"msk", "+03"},
      {"wib", "+07"},   {"sgt", "+08"},  {"hkt", "+08"},  {"awst", "+08"}, {"jst", "+09"},
      {"kst", "+09"},   {"aest", "+10"}, {"aedt", "+11"}, {"nzst", "+12"}, {"nzdt", "+13"}};
  for (const auto& [name, offset] : zones) {
    if (name == zone) return offset;
  }
  return zone.substr(zone.starts_with("utc") || zone.starts_with("gmt") ? 3 : 0);
}

}  // namespace

RespeltTime respell_time(std::string_view written, DateOrder order) {
  const std::optional<TimeParts> parts = parts_of_time(written);
  if (!parts) return {"", not_a_time};
  RespeltTime date = respell_date(*parts, order);
  if (date.text.empty()) return date;

  std::string_view clock = parts->clock;
  std::string_view zone = parts->rest;
  const std::optional<unsigned> written_hour = take_number<unsigned>(clock);
  if (!written_hour) return {"", not_a_time};
  unsigned hour = *written_hour;
  for (const std::string_view half : {"am", "a.m.", "pm", "p.m."}) {
    if (zone.substr(0, zone.find(' ')) != half) continue;
    if (hour < 1 || hour > 12) return {"", not_a_time};
    hour = hour % 12 + (half.front() == 'p' ? 12 : 0);
    zone = trimmed(zone.substr(half.size()));
    break;
  }
  const std::string_view offset = offset_of_zone(zone);
  if (offset.size() > 1 && offset.front() >= 'a' && offset.front() <= 'z')
    return {"", "whose time zone does not stand for one known offset from UTC"};
  return {fmt::format("{} {}{}{}", date.text, hour, clock, offset), not_a_time};
}

std::optional<DateOrder> order_shown_by(std::string_view written) {
  // This spares nearly every cell of an ordinary file the rest.
  const auto mark = [&](std::size_t at) { return written[at] >= '-' && written[at] <= '/'; };
  if (written.size() < 11 || written[0] > '9' || !(mark(1) || mark(2))) return std::nullopt;
  const std::optional<TimeParts> parts = parts_of_time(written);
  return parts ? order_of(*parts) : std::nullopt;
}

}  // namespace bqworth::records
