// Sorts files into series: those that follow one workload through time.
#pragma once

#include <span>
#include <vector>

#include "core/file_activity.hpp"

namespace bqworth {

// Shards, daily files and overlapping exports of one workload, by their first job. Files of other
// projects, or with other jobs from the same days, are another series and may cover other days.
using ExportSeries = std::vector<const FileActivity*>;

// Files without times are in none.
std::vector<ExportSeries> export_series(std::span<const FileActivity> files);

}  // namespace bqworth
