// What some runs of a query would bill if they read more or less, given BigQuery's minimum.
#pragma once

#include <span>
#include <vector>

#include "core/job_kinds.hpp"

namespace bqworth {

// One run's bytes, with what it read told apart from the minimum that it pays in any case.
struct RunBytes {
  // `processed` and `least_by_tables` may be unknown.
  RunBytes(Bytes billed_bytes, Bytes processed, Bytes least_by_tables);

  Bytes billed;
  Bytes least;  // the minimum that it is billed if it reads anything
  Bytes read;   // unknown for a run at the minimum that shows no bytes processed
};

// How billed bytes follow the bytes read. Every answer is a multiple of the bytes that the runs
// billed in all.
class BilledCurve {
 public:
  BilledCurve() = default;  // of runs that no minimum touches
  explicit BilledCurve(std::span<const RunBytes> runs);

  // The billed bytes if each run read `factor` times as much. For a factor above 1, they are
  // unknown if `read` is.
  double at(double factor) const;
  // What the runs read. It is unknown if the minimum hides that for over 1% of the billed bytes.
  double read() const { return read_; }

 private:
  // The sum over the runs of max(level, slope * factor).
  class Ramps {
   public:
    struct Ramp {
      double level;
      double slope;
    };
    explicit Ramps(std::vector<Ramp> ramps = {{0, 1}});
    double at(double factor) const;

   private:
    std::vector<double> bends_;
    std::vector<Ramp> lines_;  // before each bend, and after the last
  };

  Ramps smaller_;
  Ramps larger_;
  double read_ = 1;
};

}  // namespace bqworth
