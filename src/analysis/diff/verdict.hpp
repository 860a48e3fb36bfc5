// The gate's decision: it fails only what is surely above the limit, and passes nothing unknown.
#pragma once

#include "analysis/diff/diff.hpp"

namespace bqworth {

// `confidence` is the chance that counts as sure.
DiffVerdict verdict_on(const DiffResult& result, std::size_t scenario, double confidence);

}  // namespace bqworth
