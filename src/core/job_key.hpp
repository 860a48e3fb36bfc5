// How users name a property of a job, to filter and group by it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace bqworth {

// Stands between the tables of one job in the column of the key "table".
inline constexpr char table_separator = ',';

// Ends each stage in the columns of a plan.
inline constexpr char stage_separator = '\n';

// A column's name, "label:NAME", "file", or a word for the tables that a job read or wrote.
struct JobKey {
  enum class Kind : std::uint8_t {
    column,
    label,
    table,   // those that it read, which "joins" and "reads" name too
    writes,  // its destination
    file,
    query,  // in a filter: the query's hash, or the one word that a column `query` names it by
    // Users cannot name these two. They give a plan's stage names, and each stage's records "READ
    // WRITTEN", from the job's plan or else from the column `name`.
    stages,
    records,
  };

  Kind kind = Kind::column;
  std::string name;  // of the column or label; empty for "table" and "file"

  static JobKey parse(std::string_view text, const Origin& origin);
  std::string text() const;
  // Whether its values are e-mail addresses or queries, which no message lists.
  bool is_private() const;
  bool is_plan() const { return kind == Kind::stages || kind == Kind::records; }
  bool holds_tables() const { return kind == Kind::table || kind == Kind::writes; }

  // A job may have several values: its tables, or those of the rows that it was spread over.
  std::vector<std::string_view> values_in(std::string_view cell) const;
  std::string cell_of(std::vector<std::string_view> values) const;  // sorted, each once

  friend bool operator==(const JobKey&, const JobKey&) = default;
};

inline JobKey query_hash_key() { return {JobKey::Kind::column, "query_hash"}; }
// The Pacific date of a job's end, unless the files have a column of that name.
inline JobKey day_key() { return {JobKey::Kind::column, "day"}; }
// As "table", but a bill shares each job among its tables.
inline JobKey single_table_key() { return {JobKey::Kind::table, "reads"}; }

// How reports name the jobs that have no value for a key. A filter takes it too.
inline constexpr std::string_view no_value = "(none)";
// The fewest digits that stand for a query's hash, in a report or a filter.
inline constexpr std::size_t short_hash_digits = 8;
inline constexpr std::string_view hex_digits = "0123456789abcdef";

// KEY=VALUE, KEY~PATTERN, or either with "!" before the sign. A table is named by any whole last
// parts of its name, and a hash by its first digits. Of several values, a job must have all.
struct JobFilter {
  JobKey key;
  std::string value;
  Origin origin;
  bool excludes = false;
  bool is_pattern = false;  // in which "*" stands for any text

  static JobFilter parse(std::string_view text, const Origin& origin);
  std::string text() const;
  std::string condition() const;  // the text without its "!"
  // `cell` is the job's value in the key's column of the job table.
  bool names(std::string_view cell) const;
};

// Whether a job with this cell stays: it matches one of the filters on `key` that keep jobs, if
// there are any, and none of those that leave jobs out.
bool passes(std::span<const JobFilter> filters, const JobKey& key, std::string_view cell);

}  // namespace bqworth
