// Whether an item's change counts in a total, and what it could be where it is not known.
#pragma once

#include <cstdint>

#include "analysis/diff/items.hpp"
#include "pricing/billed_line.hpp"

namespace bqworth {

enum class Standing : std::uint8_t {
  counted,
  left_out,  // it did not run after the change, which is no saving
  open,      // it ran, and its change is not known
};

// Why an item's change is not simply its cost after less its cost before.
enum class ItemGap : std::uint8_t {
  none,
  not_measured,    // the side's fate says why
  no_figure,       // the side's omission says why
  broke_off,       // for its size, or after it had used more than a whole run did before
  may_be_deleted,  // and then it makes up for a rise elsewhere
  no_name,
  maybe_not_new,  // BEFORE is empty or in doubt
  became_view,
  unread_view,
  unlike_builds,
  mixed_statements,
  only_a_bound,
  edited_snapshot,
  resembles_another,
  guessed_saving,  // it counts, but rests on a guess at which query was edited
};

struct CostPair {
  Money before{0};
  Money after{0};
};

// An item under one scenario. All amounts are for one run.
struct PricedItem {
  BilledLine before;
  BilledLine after;
  Standing standing = Standing::counted;
  ItemGap gap = ItemGap::none;
  bool gap_is_before = false;
  // What the gap adds to the totals, in the case that is kindest to the change and in the harshest.
  // A cost that has no bound is infinite.
  CostPair at_best;
  CostPair at_worst;
  bool within_noise = false;
};

// What an item's standing depends on, beside the item.
struct DiffSetting {
  Compared compared = Compared::runs;
  bool by_bytes = true;
  bool before_has_gaps = false;
  bool only_views_ran = false;
  bool readers_selected = false;
};

PricedItem with_standing(const MatchedItem& item, BilledLine before, BilledLine after,
                         const DiffSetting& setting);

}  // namespace bqworth
