// A straight line through measured runs, by least squares.
#pragma once

#include <span>
#include <string>

#include "stats/formula.hpp"
#include "stats/means.hpp"

namespace bqworth {

// y = level + slope * (x - pivot), with the pivot where the two errors are uncorrelated. The
// errors are unknown from two runs.
struct LineFit {
  double pivot = unknown;
  MeanEstimate level;
  MeanEstimate slope;

  double intercept() const { return (Formula(level.mean) - slope.mean * pivot).constant(); }
  // The level is drawn from the random stream that is given, and the slope from this one.
  static std::string slope_stream(const std::string& stream) { return stream + ", slope"; }
  Formula drawn_slope(Graph& graph, const std::string& stream) const;
  // The farther `x` is from the pivot, the more of the slope's error it carries.
  Formula drawn_at(Formula x, Graph& graph, const std::string& stream) const;
};

// Unknown unless `x` has two different values. Larger jobs scatter more, so the errors are
// MacKinnon and White's HC2, which do not assume one variance for all runs.
LineFit fit_line(std::span<const double> x, std::span<const double> y);

}  // namespace bqworth
