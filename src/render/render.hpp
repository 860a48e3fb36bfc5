// A report in each output format.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "report/report.hpp"

namespace bqworth {

// For terminal text. The other formats always hold the details and never colour.
struct TextStyle {
  bool colour = false;
  bool details = false;
};

std::string render_text(const Report& report, const TextStyle& style);
std::string render_markdown(const Report& report, const TextStyle& style);
std::string render_json(const Report& report, const TextStyle& style);

struct Format {
  std::string_view name;
  std::string_view extension;
  std::string (*render)(const Report&, const TextStyle&);
};

inline constexpr std::array<Format, 3> formats{{
    {"text", ".txt", render_text},
    {"markdown", ".md", render_markdown},
    {"json", ".json", render_json},
}};

}  // namespace bqworth
