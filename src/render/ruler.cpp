#include "render/ruler.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/calendar.hpp"

namespace bqworth {

Ruler::Ruler(const Axis& axis, std::vector<double> values, Ends ends, int most_ticks)
    : logarithmic_(axis.scale == Axis::Scale::logarithmic) {
  std::erase_if(
      values, [&](double value) { return !std::isfinite(value) || (logarithmic_ && value <= 0); });
  if (values.empty()) values = {1};
  low_ = std::ranges::min(values);
  high_ = std::ranges::max(values);
  if (!(high_ - low_ > 1e-9 * std::max(std::abs(low_), std::abs(high_))) &&
      axis.scale != Axis::Scale::clock) {
    const double half = low_ != 0 ? std::abs(low_) / 2 : 1;
    high_ += half;
    if (low_ != 0) low_ -= half;
  }
  if (axis.scale == Axis::Scale::clock) {
    rule_clock(most_ticks);
  } else if (logarithmic_) {
    rule_logarithmic(axis, ends, most_ticks);
  } else {
    rule_linear(axis, ends, most_ticks);
  }
}

void Ruler::rule_linear(const Axis& axis, Ends ends, int most_ticks) {
  constexpr double slack = 1e-9;
  constexpr std::array factors{2.0, 2.5, 2.0};  // steps of 1, 2, 5 and 10
  double step = axis.unit * std::pow(10, std::floor(std::log10((high_ - low_) / axis.unit)) - 1);
  const bool round = ends == Ends::round;
  const auto first = [&] {
    return round ? std::floor(low_ / step + slack) : std::ceil(low_ / step - slack);
  };
  const auto last = [&] {
    return round ? std::ceil(high_ / step - slack) : std::floor(high_ / step + slack);
  };
  for (std::size_t i = 0; last() - first() >= most_ticks; ++i) step *= factors.at(i % 3);
  for (int i = 0; i <= last() - first(); ++i) {
    const double at = (first() + i) * step + 0.0;
    ticks_.push_back({at, axis.label(at)});
  }
  if (!round) return;
  low_ = ticks_.front().at;
  high_ = ticks_.back().at;
}

void Ruler::rule_logarithmic(const Axis& axis, Ends ends, int most_ticks) {
  if (ends == Ends::round) {
    const double margin = std::pow(high_ / low_, 0.06);
    low_ /= margin;
    high_ *= margin;
  }
  const int first = static_cast<int>(std::floor(std::log10(low_ / axis.unit)));
  const int last = static_cast<int>(std::ceil(std::log10(high_ / axis.unit)));
  const auto rule = [&](std::initializer_list<double> leading, int stride) {
    ticks_.clear();
    for (int power = first; power <= last; ++power) {
      for (const double digit : leading) {
        const double at = axis.unit * digit * std::pow(10, power);
        if (power % stride == 0 && holds(at)) ticks_.push_back({at, axis.label(at)});
      }
    }
    return std::ssize(ticks_) <= most_ticks;
  };
  if (rule({1, 2, 5}, 1)) {
    if (ticks_.size() >= 3) return;
    ticks_.clear();
    rule_linear(axis, Ends::exact, most_ticks);
    return;
  }
  if (rule({1, 3}, 1)) return;
  for (int stride = 1; !rule({1}, stride);) ++stride;
}

void Ruler::rule_clock(int most_ticks) {
  constexpr Second hour = seconds_an_hour;
  constexpr Second day = seconds_a_day;
  constexpr std::array<Second, 16> steps{1,   5,       15,      60,       120,      300,
                                         900, 1800,    hour,    3 * hour, 6 * hour, 12 * hour,
                                         day, 2 * day, 4 * day, 7 * day};
  high_ = std::max(high_, low_ + 1);
  const auto too_many = [&](Second step) {
    return (high_ - low_) / static_cast<double>(step) >= most_ticks;
  };
  const auto* fitting = std::ranges::find_if_not(steps, too_many);
  Second step = fitting != steps.end() ? *fitting : steps.back();
  while (too_many(step)) step *= 2;
  for (auto at = (static_cast<Second>(low_) + step - 1) / step * step;
       holds(static_cast<double>(at)); at += step) {
    const char* form = at % day == 0 ? "{:%d %b}" : step < 60 ? "{:%H:%M:%S}" : "{:%H:%M}";
    ticks_.push_back({static_cast<double>(at), fmt::format(fmt::runtime(form), fmt::gmtime(at))});
  }
}

double Ruler::place(double value) const {
  value = std::clamp(value, low_, high_);
  return logarithmic_ ? std::log(value / low_) / std::log(high_ / low_)
                      : (value - low_) / (high_ - low_);
}

Ruler ruler_of(const Bars& bars, int most_ticks) {
  const bool logarithmic = bars.axis.scale == Axis::Scale::logarithmic;
  std::vector<double> values;
  if (bars.reference) values.push_back(bars.reference->at);
  for (const Bars::Bar& bar : bars.bars) {
    values.push_back(bar.point);
    for (const Bars::Segment& segment : bar.segments)
      values.insert(values.end(), {segment.from, segment.to});
  }
  std::erase_if(values,
                [&](double value) { return !std::isfinite(value) || (logarithmic && value <= 0); });
  if (values.empty()) return {bars.axis, values, Ruler::Ends::round, most_ticks};
  const double low = std::ranges::min(values);
  const double high = std::ranges::max(values);
  const double reach = high > low ? 2 * (high - low) : std::abs(high);
  for (const Bars::Bar& bar : bars.bars) {
    for (const double end : {bar.low, bar.high}) {
      if (!std::isfinite(end)) continue;
      values.push_back(logarithmic ? std::clamp(end, low / 10, high * 10)
                                   : std::clamp(end, low - reach, high + reach));
    }
    // A bar without an end needs room to show that it goes on.
    for (const Bars::Segment& segment : bar.segments) {
      if (segment.to == infinity) values.push_back(segment.from * 1.25);
    }
  }
  return {bars.axis, values, Ruler::Ends::round, most_ticks};
}

}  // namespace bqworth
