#include "analysis/decide/payback.hpp"

#include <algorithm>

namespace bqworth {
namespace {

// The arguments are the debt, then the total saving and the length of each stretch of months.
void time_to_repay(std::span<const double* const> arguments, std::span<double> results) {
  for (std::size_t i = 0; i < results.size(); ++i) {
    double owed = arguments[0][i];
    double time = 0;
    double result = owed < 0 ? 0 : infinity;
    for (std::size_t next = 1; next < arguments.size() && owed >= 0; next += 2) {
      const double saving = arguments[next][i];
      if (saving >= owed && saving > 0) {
        result = time + arguments[next + 1][i] * owed / saving;
        break;
      }
      owed -= saving;
      time += arguments[next + 1][i];
    }
    results[i] = result;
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
