// Makes a job count once, however many records and files show it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "input/jobs/draft.hpp"

namespace bqworth::jobs {

// Finds the first row of a job by its id, if it is repeated or is named as a parent.
class JobIndex {
 public:
  // Merges each later record of a job into its first, and sets every row's fate. Two records of
  // one job that disagree on a meter are an InputError.
  JobIndex(Draft& draft, const FieldMap& map);

  // The job `id` in the project and location of the row `near`. Other jobs may not be found.
  std::optional<std::uint32_t> find(JobId id, std::size_t near) const;

 private:
  std::size_t home_of(JobId id) const { return (id >> 32) * rows_.size() >> 32; }
  std::size_t place_of(JobId id, std::size_t near) const;

  const Draft& draft_;
  std::vector<std::uint32_t> rows_;  // open addressing; a row plus 1, or 0 for a free place
};

// Records of one figure may differ by this share, which allows for rounding.
inline constexpr double figure_tolerance = 0.01;

}  // namespace bqworth::jobs
