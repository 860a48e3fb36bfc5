// A number that a user typed, or that follows from such numbers, with its unit and its key path.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "core/error.hpp"
#include "stats/formula.hpp"

namespace bqworth {

template <class Q>
struct Assumption {
  // Names its random stream: "option.wide table.refresh.every", or "inputs.NAME" for every use of
  // a named input.
  std::string path;
  Distribution distribution = Distribution::exact(unknown);  // in Q's base units
  std::string typed;                                         // as it was written
  std::function<Drawn<Q>(Graph&)> derive = nullptr;

  static Assumption exactly(Q value) { return {"", Distribution::exact(value.count()), ""}; }

  static Assumption derived(const std::function<Drawn<Q>(Graph&)>& from_others) {
    Graph scratch;
    return {"", Distribution::exact(at_means(from_others(scratch).count())), "", from_others};
  }

  bool given() const { return known(distribution.mean()); }
  Q mean() const { return Q(distribution.mean()); }
  Drawn<Q> drawn(Graph& graph) const {
    return derive ? derive(graph) : Drawn<Q>(graph.input(path, distribution));
  }
};

// The record of one typed number, whatever its unit.
struct GivenFigure {
  enum class Notation : std::uint8_t { plain, percent, decimal_size };  // such as "5%" or "2 GB"

  std::string path;
  std::string typed;
  Origin origin;
  Dimension dimension;
  Distribution distribution;
  Notation notation = Notation::plain;  // set for the figures of a model
};

}  // namespace bqworth
