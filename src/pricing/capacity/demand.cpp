#include "pricing/capacity/demand.hpp"

#include <algorithm>
#include <cmath>

namespace bqworth {

std::array<Load, 3> spread_evenly(SlotTime slot_time, Instant start, Instant end) {
  const auto work = static_cast<SlotMicros>(slot_time.count() * 1000);
  const auto from_ms = static_cast<std::int64_t>(start.time_since_epoch().count());
  const auto to_ms = static_cast<std::int64_t>(end.time_since_epoch().count());
  const Second first = from_ms / 1000;
  const Second last = to_ms / 1000;
  if (last <= first) return {Load{{first, first + 1}, work}};

  const std::int64_t length = to_ms - from_ms;
  // In two parts, as work * ms could overflow.
  const auto part = [&](std::int64_t ms) {
    return work / length * ms + work % length * ms / length;
  };
  return {Load{{first, first + 1}, part(1000 - from_ms % 1000)},
          Load{{first + 1, last}, last > first + 1 ? part(1000) : 0},
          Load{{last, last + 1}, part(to_ms % 1000)}};
}

SlotMicros Demand::peak() const {
  return steps.empty() ? 0 : std::ranges::max(steps, {}, &Step::each).each;
}

SlotMicros Demand::total() const {
  SlotMicros work = 0;
  for (std::size_t i = 1; i < steps.size(); ++i) {
    work += steps[i - 1].each * (steps[i].start - steps[i - 1].start);
  }
  return work;
}

DemandBuilder::DemandBuilder(Span period)
    : period_(period), changes_(static_cast<std::size_t>(period.seconds() / block_seconds + 1)) {}

void DemandBuilder::add(const Load& load) {
  const Span span = load.span.within(period_);
  if (span.empty() || load.each == 0) return;
  const auto change = [&](Second second, SlotMicros by) {
    const Second offset = second - period_.start;
    auto& block = changes_[static_cast<std::size_t>(offset / block_seconds)];
    // A job's next load starts where its last one ended.
    if (!block.empty() && block.back().start == offset % block_seconds) {
      block.back().each += by;
    } else {
      block.push_back({offset % block_seconds, by});
    }
  };
  change(span.start, load.each);
  change(span.end, -load.each);
}

void DemandBuilder::add(const Demand& demand) {
  for (std::size_t i = 1; i < demand.steps.size(); ++i) {
    add({{demand.steps[i - 1].start, demand.steps[i].start}, demand.steps[i - 1].each});
  }
}

Demand DemandBuilder::finish() const {
  std::size_t changes = 0;
  for (const auto& block : changes_) changes += block.size();
  Demand demand;
  demand.steps.reserve(std::min(changes, static_cast<std::size_t>(period_.seconds()) + 1));

  std::vector<SlotMicros> in_block(block_seconds);
  SlotMicros level = 0;
  for (std::size_t block = 0; block < changes_.size(); ++block) {
    if (changes_[block].empty()) continue;
    for (const auto [offset, by] : changes_[block])
      in_block[static_cast<std::size_t>(offset)] += by;
    Second second = period_.start + static_cast<Second>(block) * block_seconds;
    for (SlotMicros& by : in_block) {
      if (by != 0) demand.steps.push_back({second, level += by});
      by = 0;
      ++second;
    }
  }
  return demand;
}

}  // namespace bqworth
