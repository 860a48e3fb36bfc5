// The program's version, from the build.
#pragma once

#include <string_view>

namespace bqworth {

std::string_view version();

}  // namespace bqworth
