// Reads a query that is given relative to an earlier option's: `like`, and its ratios.
#pragma once

#include <vector>

#include "analysis/decide/model.hpp"
#include "input/model/table_reader.hpp"

namespace bqworth {

Keys like_keys();

// A copy of each of that option's queries, changed. `own` has the table's share, schedule and
// label. If `bytes_saved` is given, it stands in for a ratio of bytes that the table lacks.
std::vector<CostItem> queries_like(const TableReader& item, const CostItem& own,
                                   const Assumption<Bytes>& bytes_saved, Model& model);

}  // namespace bqworth
