// Makes measured samples that only ever appear in one sum move as that sum.
#pragma once

#include "analysis/decide/evidence.hpp"

namespace bqworth {

// A mean from a few runs is drawn with heavy tails, and a sum of many such draws is far wider than
// the truth. So the samples of a mix share one stream and take the relative error of their total.
Evidence with_mixes_drawn_once(const Model& model, Evidence evidence);

}  // namespace bqworth
