// Horizontal bars and bands, each below its name so that long names fit on a phone.
#include <fmt/core.h>

#include <algorithm>

#include "render/html/svg.hpp"
#include "render/literals.hpp"

namespace bqworth::html {
namespace {

constexpr int track_height = 18;  // pixels

std::string bar_shapes(const Bars::Bar& bar, const Ruler& ruler) {
  std::string shapes = R"(<rect class="track" width="100%" height="100%"/>)";
  for (const Ruler::Tick& tick : ruler.ticks())
    shapes += upright(ruler.place(tick.at), 0, track_height, tick.at == 0 ? "origin" : "grid");
  for (const auto& [from, to, series] : bar.segments) {
    if (!known(from) || !known(to) || from == to) continue;
    const auto [left, right] = std::minmax({ruler.place(from), ruler.place(to)});
    shapes += fmt::format(R"(<rect class="solid {}" x="{}" width="{}" y="2" height="14"/>)",
                          series_class(series), percentage(left),
                          percentage(std::max(right - left, 0.002)));
  }
  if (bar.low < bar.high) {
    shapes += fmt::format(R"(<line class="whisker s0" x1="{}" x2="{}" y1="50%" y2="50%"/>)",
                          percentage(ruler.place(bar.low)), percentage(ruler.place(bar.high)));
  }
  if (known(bar.point)) {
    shapes += fmt::format(R"(<circle class="solid s0" cx="{}" cy="50%" r="5"/>)",
                          percentage(ruler.place(bar.point)));
  }
  return shapes;
}

}  // namespace

std::string drawn(const Bars& bars, std::string_view title) {
  const Ruler ruler = ruler_of(bars, 6);
  std::string key;
  for (std::size_t i = 0; i < bars.series.size(); ++i)
    key += key_item(bars.series[i], series_class(i), false);
  std::string reference;
  if (bars.reference) {
    key += key_item(bars.reference->label, "upright", false);
    reference = upright(ruler.place(bars.reference->at), -2, track_height + 2, "reference");
  }
  std::string rows;
  for (const Bars::Bar& bar : bars.bars) {
    rows += fmt::format(
        "<p>{} <span>{}</span></p><svg height=\"{}\" aria-hidden=\"true\">{}{}</svg>\n",
        xml_text(bar.label), xml_text(bar.figure), track_height, bar_shapes(bar, ruler), reference);
  }
  std::string scale;
  for (const auto& [at, label] : ruler.ticks()) scale += label_below(ruler.place(at), label);
  return fmt::format("{}<div class=\"bars\">\n{}</div>{}{}", key_list(key), rows,
                     plot(title, 0, 1, {}, scale), axis_title(bars.axis.title, "across"));
}

}  // namespace bqworth::html
