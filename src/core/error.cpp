#include "core/error.hpp"

#include <fmt/core.h>

namespace bqworth {

std::string Origin::text() const { return line == 0 ? source : fmt::format("{}:{}", source, line); }

InputError::InputError(Origin where, std::string_view what_is_wrong, Fix what_to_do)
    : std::runtime_error(fmt::format("{}{}{}. {}{}", where.text(), where.source.empty() ? "" : ": ",
                                     what_is_wrong, what_to_do.action,
                                     what_to_do.action.ends_with('?') ? "" : ".")),
      origin(std::move(where)),
      problem(what_is_wrong),
      fix(std::move(what_to_do)) {}

}  // namespace bqworth
