#include "core/error.hpp"

#include <fmt/core.h>

namespace bqworth {

std::string Origin::text() const { return line == 0 ? source : fmt::format("{}:{}", source, line); }

InputError::InputError(const Origin& origin, std::string_view problem, std::string_view fix)
    : std::runtime_error(fmt::format("{}{}{}. {}{}", origin.text(),
                                     origin.source.empty() ? "" : ": ", problem, fix,
                                     fix.ends_with('?') ? "" : ".")) {}

}  // namespace bqworth
