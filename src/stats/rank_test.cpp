#include "stats/rank_test.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/units.hpp"
#include "stats/order.hpp"
#include "stats/special.hpp"

namespace bqworth {
namespace {

constexpr std::size_t most_exact = 50;

struct RankSum {
  double excess = 0;  // U less its expectation
  double ties = 0;    // the sum of t^3 - t over groups of t equal runs
};

RankSum rank_sum(const Stratum& stratum) {
  std::vector<double> first = stratum.first;
  std::vector<double> second = stratum.second;
  sort_runs(first);
  sort_runs(second);
  const auto runs = static_cast<double>(first.size() + second.size());
  RankSum sum;
  for (std::size_t i = 0, j = 0; i < first.size() || j < second.size();) {
    const double value =
        std::min(i < first.size() ? first[i] : infinity, j < second.size() ? second[j] : infinity);
    const std::size_t start = i + j;
    double firsts = 0;
    for (; i < first.size() && first[i] == value; ++i) ++firsts;
    while (j < second.size() && second[j] == value) ++j;
    const std::size_t end = i + j;
    const auto tied = static_cast<double>(end - start);
    sum.excess += firsts * (static_cast<double>(start + end) - runs) / 2;
    sum.ties += tied * tied * tied - tied;
  }
  return sum;
}

// The orderings with each U are the coefficients of the Gaussian binomial (m + n choose m).
double exact_p(std::size_t m, std::size_t n, double excess) {
  std::vector<double> ways(m * n + 1);
  ways[0] = 1;
  for (std::size_t i = 1; i <= m; ++i) {
    for (std::size_t u = m * n; u >= n + i; --u) ways[u] -= ways[u - n - i];
    for (std::size_t u = i; u <= m * n; ++u) ways[u] += ways[u - i];
  }
  const auto smaller = std::lround(static_cast<double>(m * n) / 2 - std::abs(excess));
  return std::min(1.0, 2 * std::accumulate(ways.begin(), ways.begin() + smaller + 1, 0.0) /
                           std::accumulate(ways.begin(), ways.end(), 0.0));
}

}  // namespace

double rank_test(std::span<const Stratum> strata) {
  double statistic = unknown;
  double variance = 0;
  for (const Stratum& stratum : strata) {
    const auto& [first, second] = stratum;
    if (first.empty() || second.empty()) continue;
    const RankSum sum = rank_sum(stratum);
    if (strata.size() == 1 && sum.ties == 0 && first.size() + second.size() <= most_exact) {
      return exact_p(first.size(), second.size(), sum.excess);
    }
    const auto total = static_cast<double>(first.size() + second.size());
    const auto pairs = static_cast<double>(first.size() * second.size());
    const double weight = 1 / (total + 1);
    statistic = (known(statistic) ? statistic : 0) + weight * sum.excess;
    variance += weight * weight * pairs / 12 * (total + 1 - sum.ties / (total * (total - 1)));
  }
  if (!known(statistic)) return unknown;
  return variance > 0 ? 2 * normal_cdf(-std::abs(statistic) / std::sqrt(variance)) : 1;
}

}  // namespace bqworth
