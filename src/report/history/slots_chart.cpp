#include "report/history/slots_chart.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/history/slot_trace.hpp"
#include "core/text.hpp"
#include "report/figures.hpp"

namespace bqworth {

Chart slots_chart(const History& history, const std::vector<ChargedWay>& ways) {
  constexpr std::size_t most_lines = 3;
  std::vector<SlotTime> charged;
  std::vector<std::vector<std::string>> names;
  std::vector<Reservation> reservations;
  Second end = 0;
  for (const auto& [name, reservation, slots] : ways) {
    const auto alike = [own = slots.charged()](SlotTime other) {
      return own <= other * 1.01 && other <= own * 1.01;
    };
    const auto line =
        static_cast<std::size_t>(std::ranges::find_if(charged, alike) - charged.begin());
    if (line == most_lines) continue;
    if (line == charged.size()) {
      charged.push_back(slots.charged());
      reservations.push_back(reservation);
      names.emplace_back();
      end = std::max(end, slots.billed.span.end);
    }
    names[line].push_back(name);
  }

  const SlotTrace trace = slot_trace(history, reservations, end);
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
  for (std::size_t i = 0; i < names.size(); ++i)
    curves.series.push_back(
        series("charged on " + listed(names[i], "and", 4), trace.charged[i], Curves::Shape::steps));
  const auto seconds = static_cast<double>(trace.step);
  return {"Slots used and slots charged",
          fmt::format("Means over {}. The gap between them is paid for and not used.",
                      trace.step < 60 ? shown(unit::wall_second * seconds)
                                      : shown(unit::hour * seconds / seconds_an_hour)),
          std::move(curves)};
}

}  // namespace bqworth
