#include "pricing/capacity/demand.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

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

void DemandBuilder::Block::change(Second offset, SlotMicros by) {
  if (!each_second.empty()) {
    each_second[static_cast<std::size_t>(offset)] += by;
  } else if (!listed.empty() && listed.back().start == offset) {
    listed.back().each += by;  // a job's next load starts where its last one ended
  } else if (listed.size() < block_seconds / 4) {
    listed.push_back({offset, by});
  } else {
    std::vector<SlotMicros> changes(block_seconds);
    changes[static_cast<std::size_t>(offset)] = by;
    add_to(changes);
    *this = {{}, std::move(changes)};
  }
}

void DemandBuilder::Block::add_to(std::vector<SlotMicros>& changes) const {
  for (const auto [offset, by] : listed) changes[static_cast<std::size_t>(offset)] += by;
  std::transform(each_second.begin(), each_second.end(), changes.begin(), changes.begin(),
                 std::plus());
}

DemandBuilder::DemandBuilder(Span period)
    : period_(period), blocks_(static_cast<std::size_t>(period.seconds() / block_seconds + 1)) {}

void DemandBuilder::add(const Load& load) {
  const Span span = load.span.within(period_);
  if (span.empty() || load.each == 0) return;
  const auto change = [&](Second second, SlotMicros by) {
    const auto offset = static_cast<std::size_t>(second - period_.start);
    blocks_[offset / block_seconds].change(static_cast<Second>(offset % block_seconds), by);
  };
  change(span.start, load.each);
  change(span.end, -load.each);
}

void DemandBuilder::add(DemandBuilder&& other) {
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    Block& own = blocks_[i];
    Block more = std::move(other.blocks_[i]);
    if (own.each_second.empty() && (own.listed.empty() || !more.each_second.empty()))
      std::swap(own, more);
    if (!more.each_second.empty()) more.add_to(own.each_second);
    for (const auto [offset, by] : more.listed) own.change(offset, by);
  }
}

void DemandBuilder::add(const Demand& demand) {
  for (std::size_t i = 1; i < demand.steps.size(); ++i) {
    add({{demand.steps[i - 1].start, demand.steps[i].start}, demand.steps[i - 1].each});
  }
}

Demand DemandBuilder::finish() const {
  std::size_t changes = 0;
  for (const Block& block : blocks_) changes += block.listed.size() + block.each_second.size();
  Demand demand;
  demand.steps.reserve(changes);

  std::vector<SlotMicros> in_block(block_seconds);
  SlotMicros level = 0;
  for (std::size_t block = 0; block < blocks_.size(); ++block) {
    if (blocks_[block].listed.empty() && blocks_[block].each_second.empty()) continue;
    blocks_[block].add_to(in_block);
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
