// What an option leaves out or risks, which a reader must hear with its verdict.
#pragma once

#include "analysis/decide/evidence.hpp"

namespace bqworth {

Notes caveats_of(const Option& option, const Model& model, const Evidence& evidence);

// Names the items whose bytes BigQuery's minimum raises or hides.
Notes minimum_notes(const Model& model, const Evidence& evidence);

}  // namespace bqworth
