// --sweep KEY=FROM..TO[:STEPS]
#pragma once

#include <functional>
#include <vector>

#include "analysis/decide/sweep.hpp"
#include "input/toml/override.hpp"

namespace bqworth {

// Every figure of the model and its scenarios, when they are read with one more override. So an
// end of a sweep is checked and converted exactly as --set would be.
using FiguresWith = std::function<std::vector<GivenFigure>(const std::vector<Override>&)>;

struct SweepOptions {
  std::vector<SweepAxis> axes;
  std::vector<Override> first_ends;
};

// `cases` is the number of options times that of scenarios.
SweepOptions read_sweeps(const std::vector<Setting>& options, const FiguresWith& figures_with,
                         std::size_t cases);

}  // namespace bqworth
