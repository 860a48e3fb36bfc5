// Which jobs are measurements of their query, and an account of those that are not.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "core/input_account.hpp"
#include "core/packed.hpp"
#include "stats/order.hpp"

namespace bqworth {

struct JobTable;

using JobIndices = std::vector<std::size_t>;

template <class Q>
std::vector<double> known_values(const Packed<Q>& column, const JobIndices& runs) {
  std::vector<double> values;
  for (const std::size_t job : runs) {
    if (known(column[job])) values.push_back(column[job].count());
  }
  return values;
}

// Sorted, so that no sum depends on the order of the file.
template <class Q>
std::vector<double> sorted_values(const Packed<Q>& column, const JobIndices& runs) {
  std::vector<double> values = known_values(column, runs);
  sort_runs(values);
  return values;
}

// The candidates that ran to the end uncached; if there are none, the dry runs.
JobIndices measurements_among(const JobTable& jobs, std::span<const std::size_t> candidates);

// Whether every run looks like a cache hit, in files that do not mark those.
bool may_all_be_cached(const JobTable& jobs, const JobIndices& runs);

// "2 cache hits and 1 failed job", for candidates that hold no measurement.
std::string why_unmeasured(const JobTable& jobs, std::span<const std::size_t> candidates);

// What was read, and how much of it became runs.
struct RunAccount {
  InputAccount input;
  std::size_t runs = 0;
};

// `chosen` are the jobs that belong to some sample and `runs` those that were measured; both may
// hold repeats. `others` says why the rest of the table was not chosen.
RunAccount account_for(const JobTable& jobs, std::span<const std::size_t> chosen,
                       std::span<const std::size_t> runs, InputAccount::LeftOut others);

}  // namespace bqworth
