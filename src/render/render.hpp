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
std::string render_csv(const Report& report, const TextStyle& style);
std::string render_html(const Report& report, const TextStyle& style);
std::string render_xlsx(const Report& report, const TextStyle& style);
std::string render_junit(const Report& report, const TextStyle& style);

struct Format {
  std::string_view name;
  std::string_view extension;
  std::string (*render)(const Report&, const TextStyle&);
  Extras needs = {};
  bool binary = false;
};

inline constexpr std::array<Format, 7> formats{{
    {"text", ".txt", render_text},
    {"markdown", ".md", render_markdown},
    {"json", ".json", render_json},
    {"csv", ".csv", render_csv, {.sheets = true}},
    {"html", ".html", render_html, {.charts = true}},
    {"xlsx", ".xlsx", render_xlsx, {.sheets = true}, true},
    {"junit", ".xml", render_junit},
}};

// The report's basis and the program's version, as one paragraph.
std::string basis_text(const Report& report);

}  // namespace bqworth
