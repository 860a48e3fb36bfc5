// Key paths and their values, for a reader who has not seen the model file.
#pragma once

#include <string>
#include <string_view>

#include "report/figures.hpp"

namespace bqworth {

// "option.wide table.refresh.every" is "wide table's refresh interval".
std::string key_in_words(std::string_view path);

// `value` is in base units. A ratio is a percentage if `as_percent` is set.
std::string value_in_words(double value, Dimension dimension, const Currency& currency,
                           bool as_percent = false);

}  // namespace bqworth
