// The report of `storage`.
#pragma once

#include <string>

#include "analysis/storage/storage.hpp"
#include "report/report.hpp"

namespace bqworth {

// The tables show the first `top` datasets.
Report storage_report(const StorageResult& result, std::size_t top, Extras extras);

Finding storage_finding(const StorageResult& result);
// The statement that makes the change that is advised; empty if there is none.
std::string alter_statement(const DatasetCosts& dataset, std::optional<Period> window);

}  // namespace bqworth
