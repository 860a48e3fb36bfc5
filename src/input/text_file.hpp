// Reads a small text file, such as a model or a scenario, as UTF-8.
#pragma once

#include <iosfwd>
#include <string>

#include "core/error.hpp"

namespace bqworth {

// `path` may be "-" for `standard_input`. `named_at` is where the path was given, for errors.
std::string read_text_file(const std::string& path, const Origin& named_at,
                           std::istream* standard_input = nullptr);

}  // namespace bqworth
