// Reads how often the items of a diff run: one volume for every item, a file of volumes by name, or
// "measured".
#pragma once

#include "analysis/diff/volumes.hpp"
#include "input/sources.hpp"
#include "input/toml/setting.hpp"

namespace bqworth {

// A file is TOML, or a table with the columns `name` and either `volume` or `runs_per_month`.
Volumes read_volumes(const Setting& option, Sources& sources);

}  // namespace bqworth
