#include "input/jobs/usable_columns.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "input/jobs/field_map.hpp"
#include "input/jobs/records/split.hpp"

namespace bqworth::jobs {
namespace {

// "Data scanned (GB)" and "dataScannedGB" both give " data scanned gb ".
std::string spaced_words(std::string_view header) {
  std::string words = " ";
  bool after_small = false;
  for (const char letter : header) {
    const char small = lower_case(letter);
    if (small != letter && after_small) words += ' ';
    words += small >= 'a' && small <= 'z' ? small : ' ';
    after_small = letter >= 'a' && letter <= 'z';
  }
  return words + ' ';
}

std::string_view unit_in(const std::string& words, bool of_bytes) {
  using Unit = std::pair<std::string_view, std::string_view>;  // and its spellings
  static const std::vector<Unit> size_units{{"KiB", "kb kib"},
                                            {"MiB", "mb mib megabytes"},
                                            {"GiB", "gb gib gigabytes"},
                                            {"TiB", "tb tib terabytes"},
                                            {"B", "bytes"}};
  static const std::vector<Unit> time_units{{"ms", "ms millis milliseconds"},
                                            {"s", "s sec secs seconds"},
                                            {"min", "mins minutes"},
                                            {"h", "h hr hrs hours"}};
  for (const auto& [unit, spellings] : of_bytes ? size_units : time_units) {
    for (const std::string_view word : records::split(spellings, ' ')) {
      if (words.find(fmt::format(" {} ", word)) != std::string::npos) return unit;
    }
  }
  return "UNIT";
}

}  // namespace

std::optional<UsableColumn> usable_column(Field meter, const std::vector<std::string>& columns) {
  const std::string_view signs = meter == Field::slot_ms ? "slot"
                                 : meter == Field::billed
                                     ? "billed processed scanned bytes gb gib tb tib mb mib"
                                     : "elapsed duration runtime wall latency";
  for (const std::string_view sign : records::split(signs, ' ')) {
    for (const std::string& column : columns) {
      const std::string words = spaced_words(column);
      // A short word must stand alone: "tb" is not in "tbl_name".
      const auto says = [&](std::string_view word) {
        return words.find(fmt::format(" {}{}", word, word.size() <= 3 ? " " : "")) !=
               std::string::npos;
      };
      const auto other_things = {"label", "shuffle", "spill", "transferred", "accuracy",
                                 "rows",  "cost",    "usd",   "at",          "date"};
      if (!says(sign) || std::ranges::any_of(other_things, says)) continue;
      return UsableColumn{column, fmt::format("--column '{}={}:{}'", name_of(meter), column,
                                              unit_in(words, meter == Field::billed))};
    }
  }
  return std::nullopt;
}

}  // namespace bqworth::jobs
