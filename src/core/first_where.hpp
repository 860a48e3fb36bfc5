// Binary search over whole numbers.
#pragma once

#include <algorithm>
#include <boost/iterator/counting_iterator.hpp>
#include <concepts>
#include <functional>

namespace bqworth {

// The first number from `first` up to `end` for which `holds` is true, or else `end`, which is not
// tried. Once true for a number, `holds` must be true for every larger one.
template <std::integral Number>
Number first_where(Number first, Number end, std::predicate<Number> auto holds) {
  using Counter = boost::counting_iterator<Number>;
  return *std::partition_point(Counter(first), Counter(std::max(first, end)), std::not_fn(holds));
}

}  // namespace bqworth
