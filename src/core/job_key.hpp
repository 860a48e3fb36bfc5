// How users name a property of a job, to filter and group by it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace bqworth {

// Stands between the tables of one job in the column of the key "table".
inline constexpr char table_separator = ',';

// Ends each stage in the columns of a plan.
inline constexpr char stage_separator = '\n';

// A column's name, "label:NAME", "table" or "file".
struct JobKey {
  // Users cannot name the last two. They give a plan's stage names, and each stage's records "READ
  // WRITTEN", from the job's plan or else from the column `name`.
  enum class Kind : std::uint8_t { column, label, table, file, stages, records };

  Kind kind = Kind::column;
  std::string name;  // of the column or label

  static JobKey parse(std::string_view text, const Origin& origin);
  std::string text() const;
  // Whether its values are e-mail addresses or SQL, which no message lists.
  bool is_private() const;
  bool is_plan() const { return kind == Kind::stages || kind == Kind::records; }

  friend bool operator==(const JobKey&, const JobKey&) = default;
};

// How reports name the jobs that have no value for a key. A filter takes it too.
inline constexpr std::string_view no_value = "(none)";

// KEY=VALUE or KEY!=VALUE. For "table" the value is that of a job when any table that it read is,
// or ends in, VALUE.
struct JobFilter {
  JobKey key;
  std::string value;
  Origin origin;
  bool excludes = false;

  static JobFilter parse(std::string_view text, const Origin& origin);
  std::string text() const;
  // `cell` is the job's value in the key's column of the job table.
  bool names(std::string_view cell) const;
};

// Whether a job with this cell stays: it matches one of the filters on `key` that keep jobs, if
// there are any, and none of those that leave jobs out.
bool passes(std::span<const JobFilter> filters, const JobKey& key, std::string_view cell);

}  // namespace bqworth
