#include "input/toml/measures.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "analysis/decide/model.hpp"
#include "core/text.hpp"

namespace bqworth {
namespace {

using Scale = std::optional<double>;
using Words = std::initializer_list<std::string_view>;

bool among(std::string_view word, Words words) { return std::ranges::count(words, word) > 0; }

Scale one_if(bool matches) { return matches ? Scale(1) : std::nullopt; }

Scale times(Scale scale, double factor) { return scale ? Scale(*scale * factor) : scale; }

// Takes the first of `prefixes` that fits off `text`.
bool consume(std::string_view& text, Words prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (!text.starts_with(prefix)) continue;
    text = trimmed(text.substr(prefix.size()));
    return true;
  }
  return false;
}

// BigQuery's console writes GB for 2^30 bytes, so KB to PB are binary too.
Scale bytes_in(std::string_view name) {
  if (among(name, {"b", "byte", "bytes"})) return 1;
  if (name.empty() || !among(name.substr(1), {"b", "ib"})) return std::nullopt;
  const std::size_t power = std::string_view("kmgtp").find(name[0]);
  if (power == std::string_view::npos) return std::nullopt;
  return std::ldexp(1, 10 * static_cast<int>(power + 1));
}

// "m" is left out: it could be minutes or months.
Scale milliseconds_in(std::string_view name) {
  constexpr double hour = 3600e3;
  if (among(name, {"ms", "millisecond", "milliseconds"})) return 1;
  if (among(name, {"s", "sec", "secs", "second", "seconds"})) return 1e3;
  if (among(name, {"min", "mins", "minute", "minutes"})) return 60e3;
  if (among(name, {"h", "hr", "hrs", "hour", "hours"})) return hour;
  if (among(name, {"d", "day", "days"})) return 24 * hour;
  if (among(name, {"w", "wk", "week", "weeks"})) return 7 * 24 * hour;
  if (among(name, {"mo", "month", "months"})) return 730 * hour;
  if (among(name, {"y", "yr", "year", "years"})) return 12 * 730 * hour;
  return std::nullopt;
}

Scale months_in(std::string_view name) {
  const Scale milliseconds = milliseconds_in(name);
  return milliseconds ? Scale(*milliseconds / (730 * 3600e3)) : milliseconds;
}

// "/ day", "per day" or "a day": how many of them a month has.
Scale per_month(std::string_view name) {
  if (!consume(name, {"/", "per ", "a ", "an ", "each ", "every "})) return std::nullopt;
  const Scale months = months_in(name);
  return months ? Scale(1 / *months) : months;
}

Scale slot_ms_in(std::string_view name) {
  consume(name, {"slot-", "slot_", "slot"});
  return name.empty() ? 1 : milliseconds_in(name);
}

bool consume_queries(std::string_view& name) {
  return consume(name, {"queries", "query", "runs", "run", "reads", "read", "references"});
}

Scale volume_in(std::string_view name) {
  consume_queries(name);
  return per_month(name);
}

Scale share_in(std::string_view name) {
  return name.empty() ? 1 : times(one_if(among(name, {"%", "percent"})), 0.01);
}

Scale yearly_share_in(std::string_view name) {
  std::string_view rest = name;
  if (consume(rest, {"%"}) && per_month(rest) == per_month("/ year")) return 0.01;
  return share_in(name);
}

Scale hours_in(std::string_view name) { return one_if(among(name, {"", "h", "hour", "hours"})); }

Scale hours_a_month_in(std::string_view name) {
  consume(name, {"hours", "hour", "h"});
  return name.empty() ? 1 : per_month(name);
}

Scale bare(std::string_view name) { return one_if(name.empty()); }

constexpr double most = MeasureRules().most;
constexpr std::string_view not_negative = "zero or more";

Measure<Money> money(Scale (*scale_of)(std::string_view), std::string_view example) {
  return {{scale_of, example, not_negative, 0, most, true}};
}

}  // namespace

namespace measure {

Measure<Bytes> size() { return {{bytes_in, "\"854 MiB\" (B, KiB, MiB, GiB, TiB)", not_negative}}; }

Measure<Bytes> byte_count() {
  return {{[](auto name) { return name.empty() ? 1 : bytes_in(name); }, "895483904", not_negative}};
}

Measure<SlotTime> slot_ms() { return {{slot_ms_in, "6017 or \"1.5 slot-hours\"", not_negative}}; }

Measure<WallTime> wall_clock() {
  return {{milliseconds_in, "\"1138 ms\" (ms, s, min, h)", not_negative}};
}

Measure<WallTime> wall_ms() {
  return {
      {[](auto name) { return name.empty() ? 1 : milliseconds_in(name); }, "1138", not_negative}};
}

Measure<Period> period() {
  return {{months_in, "\"3 months\" (min, h, days, weeks, months, years)", not_negative}};
}

Measure<Period> interval() {
  return {{months_in, "\"1 day\" (min, h, days, weeks, months) or \"3 queries\"",
           "a second or more", (unit::hour / 3601).count()}};
}

Measure<Period> horizon() {
  return {{months_in, "\"24 months\" (days, weeks, months, years)", "from 1 month to 50 years", 1,
           Model::longest_horizon.count()}};
}

Measure<Period> time_travel() {
  return {{months_in, "\"7 days\"", "from 2 to 7 days", (unit::day * 1.999).count(),
           (unit::day * 7.001).count()}};
}

Measure<Queries> query_count() {
  return {{[](auto name) { return one_if(consume_queries(name) && name.empty()); }, "\"3 queries\"",
           "above zero", 1e-6}};
}

Measure<Volume> volume() {
  return {{volume_in, "\"900 / month\" (hour, day, week, month, year)", not_negative}};
}

Measure<Ratio> share() { return {{share_in, "\"30%\"", "from 0% to 100%", 0, 1, false, 1 + 1e-9}}; }

Measure<Ratio> discount() { return {{share_in, "\"10%\"", "from 0% to 100%", 0, 1, false, 1}}; }

Measure<Ratio> growth() {
  return {
      {yearly_share_in, "\"20%\", for a year", "from -99.9% to 10,000%", -0.9991, 100, false, 1}};
}

Measure<Ratio> discount_rate() {
  return {{yearly_share_in, "\"8%\", for a year", "from -50% to 1,000%", -0.5, 10, false, 1}};
}

Measure<Ratio> confidence() {
  return {{share_in, "95%", "from 50% to 99.9%", 0.5, 0.9991, false, 1}};
}

Measure<Ratio> factor() {
  return {{[](auto name) {
             return one_if(among(name, {"", "x", "×", "times"}));
           },
           "1.5", "above zero", 1e-9, 1e9}};
}

Measure<Ratio> ratio() {
  return {{[](auto name) { return name == "x" || name == "×" ? 1 : share_in(name); },
           "0.9, \"90%\" or \"0.6 to 0.8\"", not_negative, 0, 1e9}};
}

Measure<Ratio> count() { return {{bare, "100", not_negative}}; }
Measure<Ratio> hours() { return {{hours_in, "\"4 to 16\", in hours", not_negative}}; }

Measure<Ratio> hours_a_month() {
  return {{hours_a_month_in, "2, in hours a month, or \"1 / week\"", not_negative}};
}

Measure<Money> amount() { return money(bare, "1500"); }

Measure<Money> amount_a_month() {
  return money([](auto name) { return name.empty() ? 1 : per_month(name); },
               "30, for a month, or \"360 / year\"");
}

Measure<Money> hourly_rate() {
  return money(
      [](auto name) { return one_if(name.empty() || per_month(name) == per_month("/ h")); },
      "120, for an hour");
}

Measure<Money> price() { return money(bare, "0.05, without a unit"); }

}  // namespace measure
}  // namespace bqworth
