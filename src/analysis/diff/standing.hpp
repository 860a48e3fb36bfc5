// Whether an item's change counts in a total, and what it could be where it is not known.
#pragma once

#include <cstdint>

#include "analysis/diff/items.hpp"

namespace bqworth {

enum class Standing : std::uint8_t {
  counted,
  left_out,  // it did not run after the change, which is no saving
  open,      // it ran, and its change is not known
};

struct CostPair {
  Money before{0};
  Money after{0};
};

// How an item enters the totals of one scenario.
struct Ruling {
  Standing standing = Standing::counted;
  ItemGap gap = ItemGap::none;
  bool gap_is_before = false;
  // What the gap adds to a run's totals, in the case that is kindest to the change and in the
  // harshest. A cost that has no bound is infinite.
  CostPair at_best{};
  CostPair at_worst{};
};

// `costs` are of one run, and unknown on a side that lacks a figure. A scenario charges `by_bytes`
// or by slot time.
Ruling rule_on(const MatchedItem& item, CostPair costs, const SideFacts& sides, bool by_bytes);

}  // namespace bqworth
