// Lines with their bands, markers, and the slider that reads them.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "render/html/svg.hpp"
#include "render/literals.hpp"

namespace bqworth::html {
namespace {

struct Frame {
  Ruler x;
  Ruler y;

  // In a box of 1,000 by 1,000, which is stretched over the plot.
  std::string at(double across, double up) const {
    return fmt::format("{:.1f},{:.1f} ", 1000 * x.place(across), 1000 * (1 - y.place(up)));
  }
};

// A band of few runs can be so wide that the lines would be lost, so it may run off the plot.
Frame frame_of(const Curves& curves) {
  std::vector<double> across;
  std::vector<double> up{0};
  for (const Curves::Series& series : curves.series) {
    for (const Curves::Point& point : series.points) {
      across.push_back(point.x);
      if (std::isfinite(point.y)) up.push_back(point.y);
    }
  }
  const double low = std::ranges::min(up);
  const double high = std::ranges::max(up);
  const double reach = 3 * (high - low);
  for (const Curves::Series& series : curves.series) {
    for (const Curves::Point& point : series.points) {
      for (const double end : {point.low, point.high})
        up.push_back(std::clamp(end, low - reach, high + reach));
    }
  }
  return {{curves.x, across, Ruler::Ends::exact, 6}, {curves.y, up, Ruler::Ends::round, 7}};
}

std::string band_path(const Curves::Series& series, const Frame& frame) {
  std::string outline;
  const auto add_edge = [&](auto first, auto last, double Curves::Point::*edge) {
    for (; first != last; ++first) {
      if (known(first->low) && known(first->high)) outline += frame.at(first->x, (*first).*edge);
    }
  };
  add_edge(series.points.begin(), series.points.end(), &Curves::Point::low);
  add_edge(series.points.rbegin(), series.points.rend(), &Curves::Point::high);
  return outline.empty() ? "" : fmt::format("<polygon class=\"band\" points=\"{}\"/>", outline);
}

std::string series_path(const Curves::Series& series, const Frame& frame) {
  std::string points;
  double held = unknown;
  for (const Curves::Point& point : series.points) {
    if (!known(point.y)) continue;
    if (series.shape != Curves::Shape::line && known(held)) points += frame.at(point.x, held);
    points += frame.at(point.x, held = point.y);
  }
  if (series.shape == Curves::Shape::area) {
    return fmt::format(R"(<polygon class="area" points="{}{}{}"/>)",
                       frame.at(series.points.front().x, 0), points,
                       frame.at(series.points.back().x, 0));
  }
  return fmt::format(R"(<polyline class="{}" points="{}"/>)",
                     series.shape == Curves::Shape::line ? "line" : "steps", points);
}

std::string marks(const std::vector<Marker>& markers, const Ruler& ruler) {
  std::string lines;
  std::string flags;
  int height = -3;
  for (const auto& [at, label, low, high] : markers) {
    if (!ruler.holds(at)) continue;
    if (low < high) {
      lines += fmt::format("<rect class=\"doubted\" x=\"{}\" width=\"{}\" height=\"100%\"/>\n",
                           percentage(ruler.place(low)),
                           percentage(ruler.place(high) - ruler.place(low)));
    }
    lines += upright(ruler.place(at), "mark");
    flags += flag(ruler.place(at), height += 17, label);
  }
  return lines + flags;
}

std::string slider(const Curves& curves, const Ruler& ruler) {
  if (curves.stops.empty()) return "";
  std::string stops;
  for (const Curves::Stop& stop : curves.stops) {
    std::string figures;
    for (std::size_t i = 0; i < stop.figures.size(); ++i)
      figures += key_item(curves.series[i].name, series_class(i), true, stop.figures[i]);
    stops += fmt::format("<div data-place=\"{}\"{}><p><b>{}</b> {}</p>{}</div>\n",
                         percentage(ruler.place(stop.x)),
                         &stop == &curves.stops[curves.first_stop] ? "" : " hidden",
                         xml_text(stop.label), xml_text(stop.verdict), key_list(figures));
  }
  return fmt::format(
      "<div class=\"slider\"><label hidden>{}: drag to try another<input type=\"range\" "
      "autocomplete=\"off\" min=\"0\" max=\"{}\" value=\"{}\"></label>\n{}</div>\n",
      xml_text(curves.x.title), curves.stops.size() - 1, curves.first_stop, stops);
}

}  // namespace

std::string drawn(const Curves& curves, std::string_view title) {
  constexpr int height = 280;
  const Frame frame = frame_of(curves);
  std::string content;
  std::vector<std::string> labels;
  for (const auto& [at, label] : frame.y.ticks()) {
    const double place = frame.y.place(at);
    content +=
        fmt::format("<line class=\"{1}\" x2=\"100%\" y1=\"{0}\" y2=\"{0}\"/>{2}",
                    percentage(1 - place), at == 0 ? "origin" : "grid", label_left(place, label));
    labels.push_back(label);
  }
  for (const auto& [at, label] : frame.x.ticks()) {
    content += fmt::format(
        "<line class=\"origin\" x1=\"{0}\" x2=\"{0}\" y1=\"{1}\" y2=\"{2}\"/>{3}",
        percentage(frame.x.place(at)), height, height + 4, label_below(frame.x.place(at), label));
  }
  std::string key;
  content += "<svg viewBox=\"0 0 1000 1000\" preserveAspectRatio=\"none\">\n";
  for (std::size_t i = 0; i < curves.series.size(); ++i) {
    const Curves::Series& series = curves.series[i];
    content += fmt::format("<g class=\"{}\">{}{}</g>\n", series_class(i), band_path(series, frame),
                           series_path(series, frame));
    key += key_item(series.name, series_class(i), series.shape == Curves::Shape::line);
  }
  content += "</svg>\n";
  content += marks(curves.markers, frame.x);
  if (!curves.stops.empty()) content += "<line class=\"cursor\" y2=\"100%\" hidden/>\n";
  return fmt::format("{}{}{}{}{}", curves.series.size() > 1 ? key_list(key) : "",
                     axis_title(curves.y.title, "up"), plot(title, height, labels, content),
                     axis_title(curves.x.title, "across"), slider(curves, frame.x));
}

}  // namespace bqworth::html
