#include "render/render.hpp"

#include <fmt/core.h>

#include "core/version.hpp"

namespace bqworth {

std::string basis_text(const Report& report) {
  std::string text;
  for (const std::string& sentence : report.basis) text.append(sentence).append(" ");
  return fmt::format("{}bqworth {}.", text, version());
}

}  // namespace bqworth
