// What a set of jobs did, apart from any price, and what the files do not say of it.
#pragma once

#include <map>

#include "analysis/history/history.hpp"
#include "core/exact_sum.hpp"
#include "core/feature.hpp"
#include "pricing/price_list.hpp"

namespace bqworth {

struct JobTotals {
  std::size_t jobs = 0;
  std::size_t queries = 0;  // all jobs but loads, copies, extracts and dry runs
  std::size_t cache_hits = 0;
  std::size_t failed = 0;
  std::size_t dry_runs = 0;
  std::size_t unknown_bytes_jobs = 0;
  ExactSum billed;
  ExactSum slot_ms;
  ExactSum shuffled;
  ExactSum spilled;

  void add(const JobTable& table, std::size_t row);
  void add(const JobTotals& other);
  double cache_hit_rate() const;
};

// Jobs that a meter cannot price, so that its cost is only a lower bound.
struct UnpricedJobs {
  std::size_t jobs = 0;
  double share = 0;  // of all the work, judged by the figure that they do have

  // Whether it is too large for the cost to be ranked against another.
  bool matters() const { return jobs > 0 && !(share <= 0.01); }
};

// Jobs without billed bytes. `rows` are some of those that ended in the period.
UnpricedJobs hidden_bytes(const JobTable& table, const JobRows& rows);
// Jobs without slot time or without usable times. `rows` are some of those that ran in the period.
UnpricedJobs missing_load(const JobTable& table, const JobRows& rows);

// How many jobs used each thing that some way of paying lacks.
using FeatureUse = std::map<Feature, std::size_t>;
FeatureUse features_used(const JobTable& table, const JobRows& rows);
// Those of them that this way of paying cannot run.
FeatureUse lacking(Rate compute, FeatureUse use);

}  // namespace bqworth
