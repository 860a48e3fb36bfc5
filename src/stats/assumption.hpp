// A number that a user typed, or that a built-in file gives, with its unit and its key path.
#pragma once

#include <string>

#include "stats/formula.hpp"

namespace bqworth {

template <class Q>
struct Assumption {
  // Names its random stream: "option.wide table.refresh.every", or "inputs.NAME" for every use of
  // a named input.
  std::string path;
  Distribution distribution = Distribution::exact(unknown);  // in Q's base units
  std::string typed;                                         // as it was written

  static Assumption exactly(Q value) { return {"", Distribution::exact(value.count()), ""}; }

  bool given() const { return known(distribution.mean()); }
  Q mean() const { return Q(distribution.mean()); }
  Drawn<Q> drawn(Graph& graph) const { return Drawn<Q>(graph.input(path, distribution)); }
};

}  // namespace bqworth
