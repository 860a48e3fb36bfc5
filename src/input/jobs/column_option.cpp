#include "input/jobs/column_option.hpp"

#include <fmt/core.h>

#include <optional>

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/units.hpp"
#include "input/jobs/records/number.hpp"
#include "input/jobs/records/schema.hpp"

namespace bqworth::jobs {
namespace {

struct UnitName {
  std::string_view word;
  double scale;
};

// KB to PB are binary, as in BigQuery's console.
constexpr UnitName sizes[] = {
    {"b", 1},
    {"byte", 1},
    {"kib", unit::kib.count()},
    {"kb", unit::kib.count()},
    {"mib", unit::mib.count()},
    {"mb", unit::mib.count()},
    {"gib", unit::gib.count()},
    {"gb", unit::gib.count()},
    {"tib", unit::tib.count()},
    {"tb", unit::tib.count()},
    {"pib", unit::pib.count()},
    {"pb", unit::pib.count()},
};
constexpr UnitName times[] = {{"ms", 1},     {"s", 1e3},       {"sec", 1e3},  {"second", 1e3},
                              {"min", 60e3}, {"minute", 60e3}, {"h", 3600e3}, {"hour", 3600e3}};

std::optional<double> scale_of(std::string_view written, bool time) {
  const auto factor = records::parse_number(written, records::DecimalMark::point, true);
  if (factor) return *factor > 0 ? factor : std::nullopt;
  std::string word = records::plain_name(written);
  if (word.starts_with("slot")) word.erase(0, 4);
  for (const UnitName& unit : time ? std::span<const UnitName>(times) : sizes) {
    if (word == unit.word || (unit.word.size() > 2 && word == std::string(unit.word) + "s")) {
      return unit.scale;
    }
  }
  return std::nullopt;
}

}  // namespace

ColumnOption ColumnOption::parse(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos || trimmed(text.substr(equals + 1)).empty()) {
    throw InputError({"--column"}, fmt::format("{} is not FIELD=HEADER[:UNIT]", in_quotes(text)),
                     "Write it like billed_bytes=gb_billed:GiB");
  }
  return {std::string(trimmed(text.substr(0, equals))),
          std::string(trimmed(text.substr(equals + 1)))};
}

FieldName ColumnOption::as_name_of(Field named) const {
  const std::size_t colon = header.rfind(':');
  if (named >= Field::tables_read || colon == std::string::npos)
    return {Source::rows, named, header};
  const bool time = named == Field::slot_ms || named == Field::elapsed;
  const std::string_view unit = trimmed(std::string_view(header).substr(colon + 1));
  const std::optional<double> scale = scale_of(unit, time);
  if (!scale) {
    throw InputError({"--column"}, fmt::format("{} is no unit of {}", in_quotes(unit), field),
                     time ? "Use ms, s, min or h"
                          : "Use B, KiB, MiB, GiB, TiB or PiB, or a number of bytes such as 1e9");
  }
  return {Source::rows, named, header.substr(0, colon), *scale};
}

}  // namespace bqworth::jobs
