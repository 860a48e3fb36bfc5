// The pattern of work and silence in some files, which says whether a further silence is usual.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/file_activity.hpp"

namespace bqworth {

class Rhythm {
 public:
  // A time between jobs.
  struct Silence {
    Span span;
    Second busy_before = 0;      // since the first job
    bool inside_a_file = false;  // so it is known that nothing ran
    const FileActivity* next_file = nullptr;
    std::size_t next_line = 0;  // of a job that ends it
  };

  // Each of `files` has a job with a time.
  explicit Rhythm(std::span<const FileActivity* const> files);

  // From the first job's start to the last one's end.
  Span active() const { return active_; }
  const std::vector<Silence>& silences() const { return silences_; }

  std::size_t jobs() const { return jobs_before_.back(); }
  std::size_t jobs_before(Second moment) const;

  // Whether jobs come at about the same time from one day to the next.
  bool is_nightly() const;
  // Whether silences as long recur, or the same times are quiet on the other days or weeks.
  bool is_usual(Span silence) const;
  // Whether it is between two files, and could hold a day that was not exported.
  bool is_hole(const Silence& silence) const;
  // Whether the user's word that nothing ran in this time beyond the jobs is believable.
  bool may_be_idle(Span margin) const;
  // The length of `spans` as if each weekday had its due part in them. That differs from their
  // true length where weekends are quiet and the spans are not whole weeks.
  Second weighted_length(std::span<const Span> spans) const;

  // The export that has its first and last job at the ends of `jobs`. It is cut in a silence, so it
  // is longer: seven nightly runs span six days, and stand for seven.
  Span export_around(Span jobs) const;

 private:
  // What ran at the same times in the other days or weeks.
  struct Echo {
    Second seconds = 0;
    Second busy = 0;       // of those seconds
    std::size_t jobs = 0;  // that started in them
  };

  Second busy_before(Second moment) const;
  Echo echo_of(Span span, Second cycle) const;
  bool is_quiet_every(Second cycle, Span span) const;
  bool is_weekend(Span silence) const;
  void measure_silences();

  Span active_;
  std::vector<Silence> silences_;
  std::vector<Second> starts_;            // of the bursts, ascending
  std::vector<std::size_t> jobs_before_;  // each of those, and then all
  bool has_holes_ = false;
  // Of the silences that do not come once a week:
  Second typical_ = 0;       // the one in which a random moment falls
  Second inside_files_ = 0;  // the longest that recurs inside files
  Span weekend_;             // the whole days of one, if they are quiet
};

}  // namespace bqworth
