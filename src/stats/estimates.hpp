// Collects the results that are wanted from one graph, so that a single run fills them all.
#pragma once

#include <functional>
#include <vector>

#include "stats/simulator.hpp"

namespace bqworth {

// Every target must stay in place until `settle`.
class Estimates {
 public:
  // The expectation and the band.
  template <class Q>
  void want(Estimate<Q>& target, Drawn<Q> formula) {
    want_value(target.value, formula);
    want_band(target, formula);
  }

  template <class Q>
  void want_value(Q& target, Drawn<Q> formula) {
    valued_.push_back(formula.count());
    value_setters_.emplace_back([&target](double value) { target = Q(value); });
  }

  template <class Q>
  void want_band(Estimate<Q>& target, Drawn<Q> formula) {
    banded_.push_back(formula.count());
    band_setters_.emplace_back([&target](Band band) {
      target.low = Q(band.low);
      target.high = Q(band.high);
    });
  }

  // The share of draws in which `event` is above zero.
  void want_chance(double& target, Formula event) {
    events_.push_back(event);
    chances_.push_back(&target);
  }

  void settle(Simulator& simulator) const {
    const std::vector<double> values = simulator.expected(valued_);
    const Simulated drawn = simulator.simulate(banded_, events_);
    for (std::size_t i = 0; i < values.size(); ++i) value_setters_[i](values[i]);
    for (std::size_t i = 0; i < banded_.size(); ++i) band_setters_[i](drawn.bands[i]);
    for (std::size_t i = 0; i < events_.size(); ++i) *chances_[i] = drawn.chances[i];
  }

 private:
  std::vector<Formula> valued_;
  std::vector<Formula> banded_;
  std::vector<Formula> events_;
  std::vector<std::function<void(double)>> value_setters_;
  std::vector<std::function<void(Band)>> band_setters_;
  std::vector<double*> chances_;
};

}  // namespace bqworth
