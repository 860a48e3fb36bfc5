#include "pricing/capacity/delay.hpp"

#include <algorithm>

#include "core/first_where.hpp"

namespace bqworth {
namespace {

__extension__ using WideWork = __int128;  // work times seconds

// The sum of the terms above zero among `count` that go from `first` in steps of `rise`.
WideWork sum_above_zero(WideWork first, SlotMicros rise, Second count) {
  const WideWork last = first + WideWork{rise} * (count - 1);
  const WideWork largest = std::max(first, last);
  if (largest <= 0) return 0;
  const WideWork step = std::abs(rise);
  const WideWork terms = std::min(first, last) > 0 ? count : (largest + step - 1) / step;
  return terms * largest - step * (terms * (terms - 1) / 2);
}

// A backlog is served at full capacity, so what stands behind `wait` seconds of it is late. Each
// second's arrivals stand at the back.
SlotMicros late_work(const Queue& queue, SlotMicros each_second, Second wait) {
  const SlotMicros rise = queue.arriving - each_second;
  const SlotMicros behind = queue.backlog + rise - wait * each_second;
  if (queue.seconds == 1) return std::clamp(behind, SlotMicros{0}, queue.arriving);
  return static_cast<SlotMicros>(sum_above_zero(behind, rise, queue.seconds) -
                                 sum_above_zero(behind - queue.arriving, rise, queue.seconds));
}

SlotMicros backlog_after(const Queue& queue, SlotMicros each_second) {
  const WideWork backlog = queue.backlog + WideWork{queue.arriving - each_second} * queue.seconds;
  return backlog > 0 ? static_cast<SlotMicros>(backlog) : 0;
}

bool is_few(SlotMicros late, SlotMicros all_work) { return late <= all_work / 20; }

}  // namespace

Delay delay_of(std::span<const Queue> queues, int capacity, SlotMicros all_work) {
  const SlotMicros each_second = capacity * one_slot;
  SlotMicros largest = 0;
  for (const Queue& queue : queues) largest = std::max(largest, backlog_after(queue, each_second));
  const Second longest = (largest + each_second - 1) / each_second;

  const auto few_wait_longer = [&](Second wait) {
    SlotMicros late = 0;
    for (const Queue& queue : queues) late += late_work(queue, each_second, wait);
    return is_few(late, all_work);
  };
  const Second wait =
      first_where(Second{0}, std::min(longest, Delay::longest_counted + 1), few_wait_longer);
  return {
      unit::wall_second * (wait > Delay::longest_counted ? infinity : static_cast<double>(wait)),
      unit::wall_second * static_cast<double>(longest)};
}

bool meets_delay(const Demand& demand, int capacity, WallTime limit) {
  const SlotMicros each_second = capacity * one_slot;
  const auto wait = static_cast<Second>(limit.in(unit::wall_second));
  SlotMicros backlog = 0;
  SlotMicros work = 0;
  SlotMicros late = 0;
  for (std::size_t i = 1; i < demand.steps.size(); ++i) {
    const Demand::Step& step = demand.steps[i - 1];
    const Queue queue{demand.steps[i].start - step.start, step.each, backlog};
    work += queue.arriving * queue.seconds;
    if (backlog == 0 && queue.arriving <= each_second) continue;
    late += late_work(queue, each_second, wait);
    backlog = backlog_after(queue, each_second);
  }
  return is_few(late, work);
}

}  // namespace bqworth
