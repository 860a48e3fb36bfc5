// Lays a table out in lines no wider than the page.
#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"

namespace bqworth {

std::string padded(const std::string& text, std::size_t width, Table::Align align);

struct TableLines {
  std::vector<std::string> heading;
  std::vector<std::string> body;
};

// Bands stand beside their values if there is room, else below; then the widest columns wrap.
TableLines table_lines(const Table& table);

}  // namespace bqworth
