// Refuses TOML that nests without end. Parsing, copying and freeing a table all recurse.
#pragma once

#include <string>
#include <string_view>

#include "core/error.hpp"

namespace bqworth {

// Throws if a key has too many parts, or if lists and inline tables nest too deeply.
void require_shallow_toml(std::string_view text, const std::string& source);
// The same for a key that is given on the command line.
void require_shallow_key(std::string_view key, const Origin& origin);

}  // namespace bqworth
