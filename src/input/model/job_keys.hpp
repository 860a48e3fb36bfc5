// Reads the keys that describe a job: typed, measured, fitted or scaled.
#pragma once

#include <vector>

#include "analysis/decide/model.hpp"
#include "input/model/table_reader.hpp"

namespace bqworth {

Keys job_keys();

// The figures that the table types, and no others.
JobFigures typed_job(const TableReader& item);

// Adds to `selectors` if the job is measured.
JobFigures read_job(const TableReader& item, ItemKind kind, std::vector<JobSelector>& selectors);

// The change that `scale` makes, if the table has one.
void add_scale(JobFigures& job, const TableReader& item);

// The selector of the table's `comparison` and `where`, and of the variant that `variant_key`
// names.
std::size_t add_selector(const TableReader& item, std::string_view variant_key,
                         std::vector<JobSelector>& selectors);

}  // namespace bqworth
