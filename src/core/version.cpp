#include "core/version.hpp"

namespace bqworth {

std::string_view version() { return BQWORTH_VERSION; }

}  // namespace bqworth
