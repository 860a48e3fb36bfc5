// A file that the build puts inside the program.
#pragma once

#include <span>
#include <string_view>

namespace bqworth {

struct BuiltinFile {
  std::string_view name;  // without folder or extension
  std::string_view text;
};

}  // namespace bqworth
