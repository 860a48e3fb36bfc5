// The logical bytes of one value of each column type, from Google's reference on data types.
#pragma once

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

}  // namespace bqworth
