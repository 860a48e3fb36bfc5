#include "render/html/svg.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "render/columns.hpp"
#include "render/literals.hpp"

namespace bqworth::html {

std::string percentage(double place) { return fmt::format("{:.2f}%", 100 * place); }

std::string series_class(std::size_t series) {
  constexpr std::size_t colours = 8;
  return fmt::format("s{}", series % colours);
}

std::string axis_title(std::string_view title, std::string_view direction) {
  return fmt::format("<p class=\"axis {}\">{}</p>\n", direction, xml_text(title));
}

std::string key_item(std::string_view name, std::string_view style, bool line,
                     std::string_view after) {
  return fmt::format(R"(<li><svg class="swatch {}" aria-hidden="true">{}</svg>{}{}</li>)", style,
                     line ? R"(<path class="line" d="M0 5H22"/>)"
                          : R"(<rect class="solid" width="22" height="10" rx="2"/>)",
                     xml_text(name),
                     after.empty() ? "" : fmt::format("<span>{}</span>", xml_text(after)));
}

std::string key_list(const std::string& items) {
  return items.empty() ? "" : fmt::format("<ul class=\"key\">{}</ul>\n", items);
}

std::string plot(std::string_view title, int height, const std::vector<std::string>& labels,
                 const std::string& content) {
  constexpr std::size_t letter_width = 7;  // pixels
  std::size_t widest = 0;
  for (const std::string& label : labels) widest = std::max(widest, width_of(label));
  return fmt::format(
      "<div class=\"plot\" style=\"padding-left:{}px\"><svg height=\"{}\" role=\"img\" "
      "aria-label=\"{}\">\n{}</svg></div>\n",
      widest > 0 ? widest * letter_width + 8 : 20, height, xml_text(title), content);
}

std::string upright(double place, std::string_view style) {
  return fmt::format("<line class=\"{1}\" x1=\"{0}\" x2=\"{0}\" y2=\"100%\"/>\n", percentage(place),
                     style);
}

std::string label_below(double place, std::string_view text, std::string_view style) {
  return fmt::format(
      "<text class=\"{}\" x=\"{}\" y=\"100%\" dy=\"17\" text-anchor=\"middle\">{}</text>\n", style,
      percentage(place), xml_text(text));
}

std::string label_left(double place, std::string_view text) {
  return fmt::format("<text x=\"-7\" y=\"{}\" dy=\"4\" text-anchor=\"end\">{}</text>\n",
                     percentage(1 - place), xml_text(text));
}

std::string flag(double place, int height, std::string_view text) {
  const bool to_the_left = place > 0.5;
  return fmt::format(
      "<text class=\"flag\" x=\"{}\" y=\"{}\" dx=\"{}\" text-anchor=\"{}\">{}</text>\n",
      percentage(place), height, to_the_left ? -6 : 6, to_the_left ? "end" : "start",
      xml_text(text));
}

}  // namespace bqworth::html
