// Numbers and texts as several file formats write them.
#pragma once

#include <string>
#include <string_view>

namespace bqworth {

// With every digit. Whole numbers have no point, for readers that tell counts from floats.
void append_exact(std::string& out, double number);

// One line that stays text in the content and the attributes of HTML, SVG and XML.
std::string xml_text(std::string_view text);

}  // namespace bqworth
