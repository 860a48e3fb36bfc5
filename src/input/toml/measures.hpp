// The kinds of quantity that users type: their units and their valid ranges.
#pragma once

#include <optional>
#include <string_view>

#include "core/units.hpp"

namespace bqworth {

struct MeasureRules {
  // Base units in one of `unit`, which is in lower case and may be empty.
  std::optional<double> (*scale_of)(std::string_view unit);
  std::string_view example;  // shows the units that it takes
  std::string_view valid;    // completes "It must be ..."
  double least = 0;
  double most = 1e21;  // past any real figure, and far enough from overflow
  bool money = false;  // it may carry a currency
  // A share typed without % must be below this, as 20 could mean 20% or 2,000%.
  double bare_below = infinity;
};

template <class Q>
struct Measure : MeasureRules {};

namespace measure {

Measure<Bytes> size();
Measure<Bytes> byte_count();  // a bare number is bytes
Measure<SlotTime> slot_ms();
Measure<WallTime> wall_clock();
Measure<WallTime> wall_ms();  // a bare number is milliseconds
Measure<Period> period();
Measure<Period> interval();  // above zero
Measure<Period> horizon();
Measure<Period> time_travel();
Measure<Queries> query_count();
Measure<Volume> volume();
Measure<Ratio> share();
Measure<Ratio> discount();
Measure<Ratio> growth();
Measure<Ratio> discount_rate();
Measure<Ratio> confidence();
Measure<Ratio> factor();
Measure<Ratio> ratio();  // zero or more
Measure<Ratio> count();
Measure<Ratio> hours();
Measure<Ratio> hours_a_month();
Measure<Money> amount();
Measure<Money> amount_a_month();
Measure<Money> hourly_rate();
Measure<Money> price();

}  // namespace measure
}  // namespace bqworth
