// Adds the command line's flags to the messages of the layers below, which know none.
#pragma once

#include <string>

#include "core/note.hpp"

namespace bqworth {

std::string spelled(const Fix& fix);  // "Choose one with --where location=eu."
std::string spelled(const Note& note);
std::string spelled(const InputError& error);

}  // namespace bqworth
