// When the jobs of one file ran, before any filter. That shows which time the file covers.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/calendar.hpp"

namespace bqworth {

// Jobs that started within a few minutes of each other, from the first start to the last end.
struct Burst {
  Span span;
  std::size_t jobs = 0;
  std::size_t line = 0;  // of one of them in its file
};

// Where jobs ran. Either part is empty if the file does not say.
struct JobScope {
  std::string project;
  std::string location;

  friend auto operator<=>(const JobScope&, const JobScope&) = default;
};

struct FileActivity {
  std::string name;
  std::vector<Burst> bursts;  // by start; none if no job has a time
  std::size_t first_row = 0;  // in the job table; its rows run up to the next file's
  std::size_t family = 0;     // files that have a job in common have the same

  // These are filled only when there are several files.
  std::vector<JobScope> scopes;
  Bytes billed{0};
  SlotTime slot_time{0};
};

}  // namespace bqworth
