// The report of `storage`.
#pragma once

#include <string>

#include "analysis/storage/storage.hpp"
#include "report/report.hpp"

namespace bqworth {

// The statement that moves a dataset to its cheaper billing; empty if there is nothing to change.
std::string alter_statement(const DatasetCosts& dataset, std::optional<Period> window);

// The table shows the first `top` datasets.
Report storage_report(const StorageResult& result, const PriceList& prices, std::size_t top,
                      Extras extras);

const char* billing_name(StorageBilling billing);
// `names` are the datasets' own, with their project where there are several.
Finding storage_finding(const StorageResult& result, const std::vector<std::string>& names);
Chart storage_chart(const StorageResult& result, const std::vector<std::string>& names);
void add_storage_sheets(Report& report, const StorageResult& result,
                        const std::vector<std::string>& names, const PriceList& prices);

}  // namespace bqworth
