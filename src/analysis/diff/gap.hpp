// The reasons why an item's change is not simply its cost after less its cost before.
#pragma once

#include <cstdint>

namespace bqworth {

enum class ItemGap : std::uint8_t {
  none,
  // A side has no run of the item.
  not_run,
  may_be_deleted,  // as `not_run`, with a sign that it was not just left out of the selection
  idle,
  skipped,
  failed,
  broke_off,  // for its size, or after it had used more than a whole run did before
  cached,
  // A side has a run, and lacks the figure that it is billed by.
  no_bytes,
  no_slot_time,
  no_wall_clock,
  dry_run,
  no_job,
  closing_statement,
  microbatch,
  unfinished,
  hidden_bytes,
  partial_data,
  // The figures are there, and may not show the change.
  no_name,
  no_baseline,  // BEFORE is empty or in doubt
  became_view,
  unread_view,
  incremental_then_full,
  full_then_incremental,
  mixed_statements,
  upper_bound,
  lower_bound,
  edited_snapshot,
  new_or_rewritten,
  new_or_renamed,
  guessed_saving,  // it counts, but rests on a guess at which query was edited
};

}  // namespace bqworth
