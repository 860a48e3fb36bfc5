// Reads one [[option]] and its cost items.
#pragma once

#include "analysis/decide/model.hpp"
#include "input/model/column.hpp"

namespace bqworth {

// `model` has the earlier options, and gains the selectors of this one's measured jobs. `column` is
// null if the model has none.
Option read_option(const Setting& table, ModelQuantities& quantities, const Column* column,
                   Model& model);

}  // namespace bqworth
