// The logical bytes of one value of each column type, from Google's reference on data types.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "core/units.hpp"

namespace bqworth {

// NULL takes no bytes in any type.
struct ColumnType {
  std::string_view name;
  Bytes fixed;
  bool has_length = false;  // the value's own bytes are added
};

inline constexpr std::array<ColumnType, 16> column_types{{
    {"string", Bytes(2), true},
    {"bytes", Bytes(2), true},
    {"json", Bytes(0), true},
    {"int64", Bytes(8)},
    {"float64", Bytes(8)},
    {"bool", Bytes(1)},
    {"date", Bytes(8)},
    {"datetime", Bytes(8)},
    {"time", Bytes(8)},
    {"timestamp", Bytes(8)},
    {"numeric", Bytes(16)},
    {"bignumeric", Bytes(32)},
    {"interval", Bytes(16)},
    // As the console and the API name them.
    {"integer", Bytes(8)},
    {"float", Bytes(8)},
    {"boolean", Bytes(1)},
}};

// The bytes that hexadecimal text of this length holds. A UUID is 32 digits and four hyphens.
// Text two longer than a UUID, a 64-bit key or a common digest has 0x in front, or braces around.
inline double bytes_in_hex(double length) {
  constexpr std::array usual_digits{16, 24, 32, 40, 56, 64, 96, 128};
  if (length == 36 || length == 38) return 16;
  return (std::ranges::count(usual_digits, length - 2) > 0 ? length - 2 : length) / 2;
}

}  // namespace bqworth
