// Splits a list that is written with one separator and no quoting.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace bqworth::records {

// Empty pieces are left out.
inline std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, text.find(separator));
    if (!piece.empty()) pieces.push_back(piece);
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
  }
  return pieces;
}

}  // namespace bqworth::records
