#include "core/parallel.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>

#include <bit>
#include <exception>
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

std::size_t thread_count() {
  return tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
}

void for_each_part(std::size_t count, std::size_t parts,
                   const std::function<void(std::size_t, std::size_t, std::size_t)>& work) {
  std::vector<std::exception_ptr> errors(parts);
  for_each_index(parts, [&](std::size_t part) {
    try {
      work(part, count * part / parts, count * (part + 1) / parts);
    } catch (...) {
      errors[part] = std::current_exception();
    }
  });
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

std::vector<std::uint32_t> indices_of(const std::vector<std::uint64_t>& bits) {
  std::size_t count = 0;
  for (const std::uint64_t word : bits) count += static_cast<std::size_t>(std::popcount(word));
  std::vector<std::uint32_t> indices;
  indices.reserve(count);
  for (std::uint32_t first = 0; std::uint64_t word : bits) {
    for (; word != 0; word &= word - 1)
      indices.push_back(first + static_cast<std::uint32_t>(std::countr_zero(word)));
    first += 64;
  }
  return indices;
}

void with_threads(std::size_t threads, const std::function<void()>& work) {
  std::optional<tbb::global_control> limit;
  if (threads > 0) limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
  work();
}

}  // namespace bqworth
