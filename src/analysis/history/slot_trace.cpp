#include "analysis/history/slot_trace.hpp"

#include <array>

#include "analysis/history/costing.hpp"
#include "pricing/capacity/stretches.hpp"

namespace bqworth {
namespace {

Second step_for(Span span) {
  constexpr Second most_steps = 180;
  constexpr Second hour = seconds_an_hour;
  constexpr std::array<Second, 12> lengths{
      1, 5, 15, 60, 300, 600, 1800, hour, 2 * hour, 6 * hour, 12 * hour, seconds_a_day};
  for (const Second length : lengths) {
    if (span.seconds() <= length * (most_steps - 1)) return length;
  }
  return (span.seconds() / seconds_a_day / most_steps + 1) * seconds_a_day;
}

void add_slots(const SlotTrace& trace, std::vector<double>& means, Span span, double slots) {
  span = span.within({trace.start, trace.start + trace.step * std::ssize(means)});
  while (!span.empty() && slots != 0) {
    const Second index = (span.start - trace.start) / trace.step;
    const Second end = std::min(span.end, trace.start + (index + 1) * trace.step);
    means[static_cast<std::size_t>(index)] += slots * static_cast<double>(end - span.start);
    span.start = end;
  }
}

}  // namespace

SlotTrace slot_trace(const History& history, const std::vector<ReplayedReservation>& replayed) {
  constexpr std::size_t most_lines = 3;
  SlotTrace trace;
  std::vector<const ReplayedReservation*> lines;
  Second end = 0;
  for (const ReplayedReservation& each : replayed) {
    const auto alike = [own = each.slots.charged()](const ReplayedReservation* other) {
      return own <= other->slots.charged() * 1.01 && other->slots.charged() <= own * 1.01;
    };
    const auto line = static_cast<std::size_t>(std::ranges::find_if(lines, alike) - lines.begin());
    if (line == most_lines) continue;
    if (line == lines.size()) {
      lines.push_back(&each);
      trace.charged.emplace_back();
      end = std::max(end, each.slots.billed.span.end);
    }
    trace.charged[line].names.push_back(each.name);
  }
  const Span billed{history.period.start, std::max(end, history.period.end)};
  // The last hold shows only in a short history.
  const Span shown{billed.start,
                   billed.end + (step_for(billed) <= hold_seconds ? hold_seconds : 0)};
  trace.step = step_for(shown);
  trace.start = shown.start / trace.step * trace.step;
  trace.used.resize(
      static_cast<std::size_t>((shown.end - trace.start + trace.step - 1) / trace.step));
  for (SlotTrace::Charged& line : trace.charged) line.slots = trace.used;
  for (auto& [location, rows] : history.pools()) {
    const Pool pool(history, location, std::move(rows));
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const Reservation& reservation = lines[i]->settings;
      add_slots(trace, trace.charged[i].slots, billed, standing_slots(reservation));
      for (const Span hole : history.billed_time().holes)
        add_slots(trace, trace.charged[i].slots, hole, -standing_slots(reservation));
      for_each_stretch(pool.demand, capacity_of(reservation), [&](const Stretch& stretch) {
        add_slots(trace, trace.charged[i].slots, stretch.span, stretch.autoscaled(reservation));
        if (i == 0)
          add_slots(trace, trace.used, stretch.span,
                    static_cast<double>(stretch.arriving) / one_slot);
      });
    }
  }
  // The first and the last step are shorter than the others.
  const auto as_means = [&](std::vector<double>& means) {
    for (Second i = 0; i < std::ssize(means); ++i) {
      const Span step{trace.start + i * trace.step, trace.start + (i + 1) * trace.step};
      means[static_cast<std::size_t>(i)] /= static_cast<double>(step.within(shown).seconds());
    }
  };
  as_means(trace.used);
  for (SlotTrace::Charged& line : trace.charged) as_means(line.slots);
  return trace;
}

}  // namespace bqworth
