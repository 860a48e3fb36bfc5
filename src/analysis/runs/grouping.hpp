// Which variant, comparison and pass each job belongs to.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/job_key.hpp"

namespace bqworth {

struct JobTable;
struct KeyColumn;

// As `JobKey::parse`, but "query" is the query's hash, so that no report shows SQL unasked. The
// key for the text is "sql".
JobKey grouping_key(std::string_view text, const Origin& origin);

// The keys that the user chose. One that is left out is looked for under its usual names.
struct Grouping {
  std::optional<JobKey> by;
  std::optional<JobKey> within;
  std::optional<JobKey> pass;

  // All that the job table must be read with.
  std::vector<JobKey> keys() const;
};

// Each name is empty for a job that has none.
class JobNames {
 public:
  JobNames(const JobTable& jobs, const Grouping& grouping);

  std::string_view variant(std::size_t job) const { return first_of(variant_, job); }
  std::string_view comparison(std::size_t job) const { return first_of(comparison_, job); }
  std::string_view pass(std::size_t job) const { return first_of(pass_, job); }
  // The key that names the variants, as the user would type it.
  std::string variant_key() const;

 private:
  using Columns = std::vector<const KeyColumn*>;
  static std::string_view first_of(const Columns& columns, std::size_t job);

  Columns variant_;
  Columns comparison_;
  Columns pass_;
};

}  // namespace bqworth
