#include "pricing/capacity/query_cost.hpp"

#include <algorithm>
#include <cmath>

#include "pricing/capacity/autoscaler.hpp"
#include "pricing/capacity/stretches.hpp"

namespace bqworth {
namespace {

// A draw beyond these is no real query. It is charged what it uses, which keeps sums in 64 bits.
constexpr SlotTime most_replayed{1e12};
constexpr WallTime longest_replayed = unit::wall_hour * 24;
constexpr double fewest_copies = 2000;

std::array<Load, 3> loads_of(SlotTime slot_time, WallTime elapsed, Second start) {
  const Instant from{std::chrono::seconds(start)};
  return spread_evenly(slot_time, from,
                       from + Instant::duration(std::min(elapsed, longest_replayed).count()));
}

SlotTime autoscaled(const Demand& demand, const Reservation& reservation) {
  double slot_seconds = 0;
  for_each_stretch(demand, capacity_of(reservation), [&](const Stretch& stretch) {
    slot_seconds += stretch.autoscaled(reservation) * static_cast<double>(stretch.span.seconds());
  });
  return unit::slot_second * slot_seconds;
}

// `scratch` only saves allocating.
SlotTime run_alone(SlotTime slot_time, WallTime elapsed, const Reservation& reservation,
                   Demand& scratch) {
  if (slot_time > most_replayed) return slot_time;
  scratch.steps.clear();
  Second end = 0;
  for (const Load& load :
       loads_of(std::max(slot_time, SlotTime(0)), std::max(elapsed, WallTime(0)), 0)) {
    if (load.span.empty()) continue;
    scratch.steps.push_back({load.span.start, load.each});
    end = load.span.end;
  }
  scratch.steps.push_back({end, 0});
  return autoscaled(scratch, reservation);
}

}  // namespace

Drawn<SlotTime> charged_alone(Drawn<SlotTime> slot_time, Drawn<WallTime> elapsed,
                              std::span<const RunShape> shapes, const Reservation& reservation) {
  if (slot_time.count().is(0)) return slot_time;
  const auto replay_each = [kinds = std::vector(shapes.begin(), shapes.end()), reservation](
                               auto arguments, std::span<double> results) {
    Demand scratch;
    for (std::size_t i = 0; i < results.size(); ++i) {
      if (i > 0 && arguments[0][i] == arguments[0][i - 1] &&
          arguments[1][i] == arguments[1][i - 1]) {
        results[i] = results[i - 1];
        continue;
      }
      SlotTime total(0);
      for (const RunShape& kind : kinds) {
        total += run_alone(SlotTime(arguments[0][i] * kind.slot_time),
                           WallTime(arguments[1][i] * kind.elapsed), reservation, scratch);
      }
      results[i] = total.count() / static_cast<double>(kinds.size());
    }
  };
  return Drawn<SlotTime>(computed(replay_each, {slot_time.count(), elapsed.count()}));
}

BusyReservation::BusyReservation(Demand demand, Span period, const Reservation& reservation)
    : demand_(std::move(demand)),
      period_(period),
      reservation_(reservation),
      without_(autoscaled(demand_, reservation)) {}

SlotTime BusyReservation::charged_for(SlotTime slot_time, WallTime elapsed,
                                      std::span<const RunShape> shapes, Volume volume) const {
  if (!known(slot_time) || !known(elapsed)) return SlotTime(unknown);
  const auto seconds = static_cast<double>(period_.seconds());
  const double longest =
      std::ranges::max(shapes, {}, &RunShape::elapsed).elapsed * elapsed.in(unit::wall_second);
  const double apart = std::floor(seconds / (3 * (longest + hold_seconds)));
  const double due = known(volume) ? (volume * unit::hour).in(unit::query)*seconds / 3600 : 0;
  const double runs = std::max({std::round(due), std::min(apart, fewest_copies), 1.0});
  if (slot_time * runs > most_demand / 2) return slot_time;

  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = tried_.try_emplace({slot_time.count(), elapsed.count(), runs});
  if (!is_new) return entry->second;

  // Past one a second, each copy stands for several runs. Each lies at a different place in its
  // part of the period, so that none keeps step with a schedule in the history.
  const auto copies = static_cast<std::size_t>(std::min(runs, seconds));
  const double gap = seconds / static_cast<double>(copies);
  DemandBuilder builder({period_.start, period_.end + 2 * seconds_a_day});
  builder.add(demand_);
  SlotTime added(0);
  for (std::size_t copy = 0; copy < copies; ++copy) {
    const auto place = static_cast<double>(copy);
    const RunShape& shape = shapes[copy % shapes.size()];
    const auto start =
        period_.start +
        static_cast<Second>(gap * (place + std::fmod(place * 0.618033988749895, 1) / 2));
    const SlotTime work = slot_time * (shape.slot_time * runs / static_cast<double>(copies));
    for (const Load& load : loads_of(work, elapsed * shape.elapsed, start)) builder.add(load);
    added += work;
  }
  const SlotTime extra =
      std::max(autoscaled(builder.finish(), reservation_) - without_, SlotTime(0));
  // Fewer copies than kinds of run are not the mean run, so the result is scaled to it.
  return entry->second = added > SlotTime(0) ? slot_time * (extra / added).count() : SlotTime(0);
}

}  // namespace bqworth
