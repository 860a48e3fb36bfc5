// Reads one table of an option's `query`, `refresh`, `storage`, `monthly` or `once`.
#pragma once

#include "analysis/decide/model.hpp"
#include "input/model/table_reader.hpp"

namespace bqworth {

// A query that is `like` another option's is returned without a job.
CostItem read_item(const TableReader& item, ItemKind kind, std::vector<JobSelector>& selectors);

// Whether the table says `share = "rest"`, which only its list can work out.
bool takes_the_rest(const Setting& table);

}  // namespace bqworth
