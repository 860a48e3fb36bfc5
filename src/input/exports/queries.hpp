// The queries that export what the program reads, and the command that runs one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/job_key.hpp"

namespace bqworth {

enum class Export : std::uint8_t { jobs, timeline, storage, reservations, summary };

// The caller has checked that `region`, `project` and the key's name hold nothing but the letters
// of such a name, as they go into SQL and a command line as they are.
struct ExportQuery {
  Export what = Export::jobs;
  std::string region;
  std::string project;  // empty: bq's default
  bool organisation = false;
  std::size_t days = 0;
  bool query_text = false;
  std::optional<JobKey> by;  // a summary's further column or label
};

std::string sql_of(const ExportQuery& query);
// For a POSIX shell. It writes `file`.
std::string command_of(const ExportQuery& query, std::string_view file);

}  // namespace bqworth
