#include "analysis/decide/payback.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/vectorised.hpp"
#include "stats/block.hpp"

namespace bqworth {
namespace {

// The arguments are the debt, then the total saving and the length of each stretch of months.
// The block goes through the stretches together, and each draw stops at the one that repays it.
// Masks stand in for branches, which would keep the loop from being vectorised well.
BQWORTH_VECTORISED
void time_to_repay(std::span<const double* const> arguments, std::span<double> results) {
  const std::size_t size = results.size();
  alignas(Block) std::array<double, block_size> owed;
  alignas(Block) std::array<double, block_size> time;
  alignas(Block) std::array<std::size_t, block_size>
      stop;  // the argument with its saving; 0 if no debt
  for (std::size_t i = 0; i < size; ++i) {
    owed[i] = arguments[0][i];
    time[i] = 0;
    stop[i] = owed[i] < 0 ? 0 : 1;
  }
  std::uint64_t any_goes_on = 1;
  for (std::size_t next = 1; next < arguments.size() && any_goes_on != 0; next += 2) {
    const double* savings = arguments[next];
    const double* lengths = arguments[next + 1];
    any_goes_on = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const double saving = savings[i];
      const double length = lengths[i];
      const bool goes_on = !(saving >= owed[i] && saving > 0) && stop[i] == next;
      const std::uint64_t mask = -static_cast<std::uint64_t>(goes_on);
      owed[i] -= std::bit_cast<double>(std::bit_cast<std::uint64_t>(saving) & mask);
      time[i] += std::bit_cast<double>(std::bit_cast<std::uint64_t>(length) & mask);
      stop[i] += 2 & mask;
      any_goes_on |= mask;
    }
  }
  for (std::size_t i = 0; i < size; ++i) {
    const std::size_t at = stop[i];
    if (at == 0 || at == arguments.size()) {
      results[i] = at == 0 ? 0 : infinity;
    } else {
      results[i] = time[i] + arguments[at + 1][i] * owed[i] / arguments[at][i];
    }
  }
}

// The arguments are a time in months, then a running total at month 0, 1, 2 and so on.
void total_by(std::span<const double* const> arguments, std::span<double> results) {
  const auto last_month = static_cast<double>(arguments.size() - 3);
  for (std::size_t i = 0; i < results.size(); ++i) {
    const double time = arguments[0][i];
    const auto month = static_cast<int>(std::min(time, last_month));
    const double before = arguments[static_cast<std::size_t>(month) + 1][i];
    const double after = arguments[static_cast<std::size_t>(month) + 2][i];
    results[i] = time == infinity ? time : before + (time - month) * (after - before);
  }
}

}  // namespace

Payback payback_of(const Repayment& repayment) {
  const auto& [debt, saving, span, growth, first_volume] = repayment;
  std::vector<Formula> stretches{debt.count()};
  double months = 0;
  for (std::size_t month = 0; month < saving.size(); ++month) {
    ++months;
    const bool goes_on = month + 1 < saving.size() && same(span[month], span[month + 1]) &&
                         same(saving[month].count(), saving[month + 1].count());
    if (goes_on) continue;
    stretches.push_back(saving[month].count() * months);
    stretches.push_back(span[month] * months);
    months = 0;
  }
  const Drawn<Period> time(computed(time_to_repay, stretches));
  if (growth.back().is(1)) return {time, first_volume * time};

  std::vector<Formula> totals{time.count(), 0};
  for (const Formula factor : growth) totals.push_back(totals.back() + factor);
  return {time, first_volume * Drawn<Period>(computed(total_by, totals))};
}

}  // namespace bqworth
