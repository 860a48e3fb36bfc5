// Loops on all cores, so that most files need not compile oneTBB.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

namespace bqworth {

// Covers [0, count) with ranges [first, last). A loop of at most `grain` starts no thread.
void for_each_range(std::size_t count,
                    const std::function<void(std::size_t first, std::size_t last)>& work,
                    std::size_t grain = 1);

void for_each_index(std::size_t count, const std::function<void(std::size_t)>& work,
                    std::size_t grain = 1);

// The threads that a loop may use.
std::size_t thread_count();

// Calls `work(part, first, last)` for `parts` equal ranges that cover [0, count). Of several
// exceptions, that of the first part is thrown.
void for_each_part(std::size_t count, std::size_t parts,
                   const std::function<void(std::size_t, std::size_t, std::size_t)>& work);

// A plain loop over this many rows is worth a thread.
inline constexpr std::size_t rows_a_thread = 50'000;

// Each thread calls `add(total, first, last)` for a range of [0, count), on its own copy of
// `empty`. Then `merge(total, later)` joins the copies in order. Neither function may round, or the
// result would depend on the number of threads.
template <class Total, class Add, class Merge>
Total folded_ranges(std::size_t count, Total empty, Add add, Merge merge,
                    std::size_t grain = rows_a_thread) {
  grain = std::max(grain, rows_a_thread);
  const std::size_t parts = count < 2 * grain ? 1 : std::min(count / grain, thread_count());
  std::vector<Total> totals(parts - 1, empty);
  totals.push_back(std::move(empty));
  for_each_part(count, parts, [&](std::size_t part, std::size_t first, std::size_t last) {
    Total total = std::move(totals[part]);  // neighbours would share a cache line
    add(total, first, last);
    totals[part] = std::move(total);
  });
  for (std::size_t part = 1; part < parts; ++part) merge(totals.front(), totals[part]);
  return std::move(totals.front());
}

// The same, with `add(total, row)` for each of `rows`.
template <class Total, class Add, class Merge>
Total folded(std::span<const std::uint32_t> rows, Total empty, Add add, Merge merge,
             std::size_t grain = rows_a_thread) {
  const auto add_range = [&](Total& total, std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) add(total, rows[i]);
  };
  return folded_ranges(rows.size(), std::move(empty), add_range, merge, grain);
}

// A `merge` for totals that have an `add`, and for vectors of them.
struct AddUp {
  template <class Total>
  void operator()(Total& total, const Total& later) const {
    total.add(later);
  }
  template <class Total>
  void operator()(std::vector<Total>& totals, const std::vector<Total>& later) const {
    totals.resize(std::max(totals.size(), later.size()));
    for (std::size_t i = 0; i < later.size(); ++i) (*this)(totals[i], later[i]);
  }
};

// The places of the bits that are set, ascending.
std::vector<std::uint32_t> indices_of(const std::vector<std::uint64_t>& bits);

// Those of [0, count) for which `test(index)` holds, ascending.
template <class Test>
std::vector<std::uint32_t> indices_where(std::size_t count, Test test) {
  std::vector<std::uint64_t> bits((count + 63) / 64);
  for_each_range(
      bits.size(),
      [&](std::size_t first, std::size_t last) {
        for (std::size_t word = first; word < last; ++word) {
          std::uint64_t found = 0;
          for (std::size_t i = word * 64, end = std::min(i + 64, count); i < end; ++i)
            found |= std::uint64_t{test(i)} << i % 64;
          bits[word] = found;
        }
      },
      rows_a_thread / 64);
  return indices_of(bits);
}

// Those of `rows` for which `test(row)` holds.
template <class Test>
std::vector<std::uint32_t> rows_where(std::span<const std::uint32_t> rows, Test test) {
  auto found = indices_where(rows.size(), [&](std::size_t i) { return test(rows[i]); });
  for (std::uint32_t& place : found) place = rows[place];
  return found;
}

// Runs `work` with every parallel loop held to `threads`; 0 stands for all cores.
void with_threads(std::size_t threads, const std::function<void()>& work);

}  // namespace bqworth
