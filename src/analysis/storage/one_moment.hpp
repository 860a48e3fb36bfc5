// Makes the rows of several storage exports describe one moment. An export carries no date, so
// where two disagree, neither can be preferred and they are refused.
#pragma once

#include <cstddef>
#include <deque>

#include "analysis/storage/stored_table.hpp"

namespace bqworth {

// Gives every row the billing model and time-travel window that any row states for its dataset.
void share_dataset_settings(std::deque<StoredTable>& tables);

// Leaves each table once, and says how many rows went.
std::size_t drop_repeats(std::deque<StoredTable>& tables);

}  // namespace bqworth
