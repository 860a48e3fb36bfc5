#include "core/parallel.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>

#include <optional>

namespace bqworth {

void for_each_range(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work,
                    std::size_t grain) {
  if (count == 0) return;
  if (count <= grain) return work(0, count);
  using Range = tbb::blocked_range<std::size_t>;
  tbb::parallel_for(Range(0, count, grain),
                    [&](const Range& range) { work(range.begin(), range.end()); });
}

void for_each_index(std::size_t count, const std::function<void(std::size_t)>& work,
                    std::size_t grain) {
  for_each_range(
      count,
      [&](std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i) work(i);
      },
      grain);
}

void with_threads(std::size_t threads, const std::function<void()>& work) {
  std::optional<tbb::global_control> limit;
  if (threads > 0) limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
  work();
}

}  // namespace bqworth
