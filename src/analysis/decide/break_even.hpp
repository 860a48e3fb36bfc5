// From how many queries a saving on each of them covers an extra fixed cost.
#pragma once

#include <cstdint>
#include <optional>

#include "analysis/decide/timeline.hpp"

namespace bqworth {

enum class Pays : std::uint8_t { above, below, always, never };

// The option wins where count * gain > outlay. A tie never pays. Nothing if either is unknown.
std::optional<Pays> when_it_pays(double gain, double outlay);

// The count at which the costs cross. Where they do not, it is the count that keeps "pays above
// it" true, or "pays below it" if `expected` is that: zero or infinity.
Formula crossing(Formula gain, Formula outlay, std::optional<Pays> expected);

// 1 where no count pays, else 0.
Formula never_pays(Formula gain, Formula outlay);

// The terms of the break-even within one refresh cycle of the first month.
struct CycleTerms {
  Drawn<MoneyPerQuery> gain{unknown};
  Drawn<Money> outlay{unknown};
  Drawn<Queries> queries{unknown};  // in a cycle today
};

CycleTerms cycle_terms(const Cycle& cycle, const std::vector<CostLine>& base,
                       const std::vector<CostLine>& option, const Timeline& timeline, Graph& graph);

}  // namespace bqworth
