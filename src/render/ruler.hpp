// Lays values out along an axis, between round ends.
#pragma once

#include <string>
#include <vector>

#include "report/chart.hpp"

namespace bqworth {

class Ruler {
 public:
  struct Tick {
    double at = 0;
    std::string label;
  };
  enum class Ends : std::uint8_t { round, exact };

  // Values that are not finite, or on a logarithmic axis not above zero, are passed over.
  Ruler(const Axis& axis, std::vector<double> values, Ends ends, int most_ticks);

  // From 0 at the low end to 1 at the high end. Values beyond them stand at the ends.
  double place(double value) const;
  bool holds(double value) const { return value >= low_ && value <= high_; }
  const std::vector<Tick>& ticks() const { return ticks_; }

 private:
  void rule_linear(const Axis& axis, Ends ends, int most_ticks);
  void rule_logarithmic(const Axis& axis, Ends ends, int most_ticks);
  void rule_clock(int most_ticks);

  bool logarithmic_;
  double low_ = 0;
  double high_ = 1;
  std::vector<Tick> ticks_;
};

// Holds every bar's segments and point, and as much of the bands as leaves those readable.
Ruler ruler_of(const Bars& bars, int most_ticks);

}  // namespace bqworth
