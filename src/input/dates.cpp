#include "input/dates.hpp"

#include "core/calendar.hpp"
#include "core/text.hpp"
#include "input/jobs/records/timestamp.hpp"

namespace bqworth {
namespace {

std::optional<records::Timestamp> typed_timestamp(std::string_view text) {
  if (text.size() < 5 || text[4] != '-') return std::nullopt;
  return records::parse_timestamp({records::Cell::Kind::text, text}, records::DecimalMark::point);
}

std::optional<std::chrono::sys_days> typed_date(const Setting& setting) {
  const auto midnight = typed_timestamp(std::string(trimmed(setting.value())) + " 00:00");
  if (!midnight) return std::nullopt;
  return std::chrono::floor<std::chrono::days>(midnight->moment);
}

}  // namespace

std::chrono::sys_days date_of(const Setting& setting) {
  const auto date = typed_date(setting);
  if (!date) setting.refuse("is not a date", "Write it like 2026-03-31");
  return *date;
}

Second moment_of(const Setting& setting, DayEdge edge) {
  if (const auto date = typed_date(setting)) {
    return pacific_midnight(*date + std::chrono::days(edge == DayEdge::end ? 1 : 0));
  }
  const auto stamp = typed_timestamp(trimmed(setting.value()));
  if (!stamp) {
    setting.refuse("is not a date or a time", "Write it like 2026-03-31 or '2026-03-31 14:00 UTC'");
  }
  return std::chrono::floor<std::chrono::seconds>(stamp->moment).time_since_epoch().count();
}

}  // namespace bqworth
