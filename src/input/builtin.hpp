// The files that the program carries inside: prices, scenarios and templates.
#pragma once

#include "core/embedded.hpp"

namespace bqworth {

// The build generates these from scenarios/ and models/.
std::span<const BuiltinFile> builtin_prices();
std::span<const BuiltinFile> builtin_scenarios();
std::span<const BuiltinFile> builtin_templates();
std::span<const BuiltinFile> builtin_suites();

}  // namespace bqworth
