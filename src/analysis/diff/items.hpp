// Matches the jobs before a change with those after it, by a name that the change does not touch.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/runs/sample.hpp"

namespace bqworth {

// What became of an item on one side of the change.
enum class Fate : std::uint8_t { absent, measured, skipped, failed, cached };

struct Side {
  Fate fate = Fate::absent;
  JobIndices runs;
  Sample sample;          // if it was measured
  std::string statement;  // its type: "MERGE"
};

struct MatchedItem {
  std::string name;  // empty for the jobs that have none
  Side before;
  Side after;
  bool comparable = true;  // not so a full build and an incremental one
  bool same_sql = false;   // as far as dbt tells
};

struct Matching {
  std::vector<MatchedItem> items;  // by name
  std::string key;                 // that names them; empty if all jobs are runs of one query
  bool from_dbt = false;
  RunAccount account;
  // For each job of each side, the pass or else the file that it was in.
  std::vector<std::uint32_t> passes_before;
  std::vector<std::uint32_t> passes_after;
};

// All that the job tables must be read with.
std::vector<JobKey> matching_keys(const Grouping& grouping);

// Jobs of different queries that have no name are an InputError.
Matching match(const JobTable& before, const JobTable& after, const Grouping& grouping);

}  // namespace bqworth
