// Charts as inline SVG. Positions are percentages and text keeps its size, so that one drawing fits
// any width.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "render/ruler.hpp"

namespace bqworth::html {

// Each gives the content of a <figure>, but for its caption.
std::string drawn(const Curves& curves, std::string_view title);
std::string drawn(const Bars& bars, std::string_view title);
std::string drawn(const Mosaic& mosaic, std::string_view title);

// The parts that they share.

std::string percentage(double place);
std::string series_class(std::size_t series);
std::string axis_title(std::string_view title, std::string_view direction);
// `line` shows the series' dashes; else it is a patch of its colour.
std::string key_item(std::string_view name, std::string_view style, bool line,
                     std::string_view after = "");
std::string key_list(const std::string& items);

// `labels` stand to its left.
std::string plot(std::string_view title, int height, const std::vector<std::string>& labels,
                 const std::string& content);
std::string upright(double place, std::string_view style);
std::string label_below(double place, std::string_view text, std::string_view style = "");
std::string label_left(double place, std::string_view text);
// A marker's name at that height, on the side of its line that has room.
std::string flag(double place, int height, std::string_view text);

}  // namespace bqworth::html
