// The report of `measure`.
#pragma once

#include <string>

#include "analysis/measure/measurement.hpp"
#include "report/report.hpp"

namespace bqworth {

Report measure_report(const MeasureResult& result);

// "join order / small first", "the check of join order / small first" or "set-up 1".
std::string item_title(const MeasureResult::Item& item);

Finding measure_finding(const MeasureResult& result);
Notes measure_notes(const MeasureResult& result);

}  // namespace bqworth
