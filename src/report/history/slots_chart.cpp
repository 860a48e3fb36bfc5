#include "report/history/slots_chart.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/figures.hpp"

namespace bqworth {

Chart slots_chart(const SlotTrace& trace) {
  const auto series = [&](std::string name, const std::vector<double>& means, Curves::Shape shape) {
    Curves::Series drawn{std::move(name), {}, shape};
    for (Second i = 0; i <= std::ssize(means); ++i)
      drawn.points.push_back({static_cast<double>(trace.start + i * trace.step),
                              means[std::min(static_cast<std::size_t>(i), means.size() - 1)]});
    return drawn;
  };
  Curves curves{{"Time (UTC)", nullptr, Axis::Scale::clock},
                {"Slots", figure},
                {series("used", trace.used, Curves::Shape::area)}};
  for (const SlotTrace::Charged& line : trace.charged)
    curves.series.push_back(
        series("charged on " + listed(line.names, "and", 4), line.slots, Curves::Shape::steps));
  const auto seconds = static_cast<double>(trace.step);
  return {"Slots used and slots charged",
          fmt::format("Means over {}. The gap between them is paid for and not used.",
                      trace.step < 60 ? shown(unit::wall_second * seconds)
                                      : shown(unit::hour * seconds / seconds_an_hour)),
          std::move(curves)};
}

}  // namespace bqworth
