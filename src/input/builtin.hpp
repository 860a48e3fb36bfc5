// The files that the program carries inside: prices, scenarios and templates.
#pragma once

#include <span>
#include <string_view>

namespace bqworth {

struct BuiltinFile {
  std::string_view name;  // without folder or extension
  std::string_view text;
};

// The build generates these from scenarios/ and models/.
std::span<const BuiltinFile> builtin_prices();
std::span<const BuiltinFile> builtin_scenarios();
std::span<const BuiltinFile> builtin_templates();
std::span<const BuiltinFile> builtin_suites();

}  // namespace bqworth
