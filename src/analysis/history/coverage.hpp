// The time that the files of a history cover. Time that no file covers is unknown, not idle.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/note.hpp"
#include "pricing/capacity/job_rows.hpp"

namespace bqworth {

struct Coverage {
  // Ascending, with holes between them. Each has the quiet time that belongs to its ends.
  std::vector<Span> stretches;
  // Why the jobs stand for no length of time, as a clause to follow "as". Empty if they do.
  std::string obstacle;
  bool dates_given = false;  // for both ends, and the files bear them out
  Notes notes;               // on holes, and on dates that the files do not reach
  Period represented{unknown};

  // The time that the jobs stand for in a rate. It is unknown if there is an obstacle.
  Period length() const { return represented; }
  // Whether a rate from it can be relied on: it has every day of the week, or the user chose it.
  bool is_representative() const;
  bool holds(Span span) const;
};

// Of the exports that hold `rows`, which ascend, whatever else a filter took out of them. An export
// may be many files. The table must have been read with times.
Coverage coverage_of(const JobTable& table, std::span<const std::uint32_t> rows,
                     const Bounds& bounds = {});

}  // namespace bqworth
