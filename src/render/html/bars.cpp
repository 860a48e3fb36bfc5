// Horizontal bars and bands, each below its name so that long names fit on a phone.
#include <fmt/core.h>

#include <algorithm>

#include "render/columns.hpp"
#include "render/html/svg.hpp"
#include "render/literals.hpp"

namespace bqworth::html {
namespace {

constexpr int bar_pitch = 44;  // pixels

// As much of the name as fits beside the figure, on a wide page and on a narrow one.
std::string bar_words(const Bars::Bar& bar, int top) {
  const std::string name = printable(bar.label);
  const auto named = [&](std::string_view style, std::size_t letters) {
    const std::size_t room =
        std::max<std::size_t>(letters - std::min(letters, width_of(bar.figure)), 12);
    return fmt::format(R"(<text class="name {}" y="{}"><title>{}</title>{}</text>)", style,
                       top + 15, xml_text(name), xml_text(clipped(name, room)));
  };
  return fmt::format(
      "{}{}<text class=\"amount\" x=\"100%\" y=\"{}\" text-anchor=\"end\">{}</text>\n",
      named("roomy", 76), named("tight", 46), top + 15, xml_text(bar.figure));
}

std::string bar_shapes(const Bars::Bar& bar, const Ruler& ruler, int top) {
  std::string shapes;
  for (const auto& [from, to, series] : bar.segments) {
    if (!known(from) || !known(to)) continue;
    const auto [left, right] = std::minmax({ruler.place(from), ruler.place(to)});
    shapes +=
        fmt::format("<rect class=\"solid {}\" x=\"{}\" width=\"{}\" y=\"{}\" height=\"14\"/>\n",
                    series_class(series), percentage(left),
                    percentage(from == to ? 0 : std::max(right - left, 0.002)), top + 22);
  }
  if (bar.low < bar.high) {
    shapes +=
        fmt::format("<line class=\"whisker s0\" x1=\"{0}\" x2=\"{1}\" y1=\"{2}\" y2=\"{2}\"/>\n",
                    percentage(ruler.place(bar.low)), percentage(ruler.place(bar.high)), top + 29);
  }
  if (known(bar.point)) {
    shapes += fmt::format("<circle class=\"solid s0\" cx=\"{}\" cy=\"{}\" r=\"5.5\"/>\n",
                          percentage(ruler.place(bar.point)), top + 29);
  }
  return shapes;
}

}  // namespace

std::string drawn(const Bars& bars, std::string_view title) {
  const Ruler ruler = ruler_of(bars, 6);
  std::string content;
  for (const auto& [at, label] : ruler.ticks())
    content +=
        upright(ruler.place(at), at == 0 ? "origin" : "grid") + label_below(ruler.place(at), label);
  int top = 0;
  if (bars.reference) {
    const double place = ruler.place(bars.reference->at);
    content += upright(place, "mark") + flag(place, 12, bars.reference->label);
    top = 18;
  }
  for (const Bars::Bar& bar : bars.bars) {
    content += bar_shapes(bar, ruler, top) + bar_words(bar, top);
    top += bar_pitch;
  }
  std::string key;
  for (std::size_t i = 0; i < bars.series.size(); ++i)
    key += key_item(bars.series[i], series_class(i), false);
  return fmt::format("{}{}{}", key_list(key), plot(title, top + 2, {}, content),
                     axis_title(bars.axis.title, "across"));
}

}  // namespace bqworth::html
