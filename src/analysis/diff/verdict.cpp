#include "analysis/diff/verdict.hpp"

#include <algorithm>

namespace bqworth {

DiffVerdict verdict_on(const DiffResult& result, std::size_t scenario, double confidence) {
  using enum DiffVerdict::Outcome;
  using enum DiffVerdict::Reason;
  const DiffTotal& total = result.scenarios[scenario].judged();
  const VolumeMisses& misses = result.volume_misses;
  if (result.same_run) return {unjudged, same_run};
  if (result.nothing_ran) return {passed, nothing_ran};
  if (!misses.without_volume.empty()) return {unjudged, missing_volume};
  if (!misses.unused_names.empty() && misses.any_took_default) return {unjudged, unused_volume};
  if (result.covered.too_short) return {unjudged, short_history};
  if (!known(total.at_worst.chance_above)) return {unjudged, nothing_compared};

  const auto sure = [&](const LimitTest& test) { return test.chance_above >= confidence; };
  // Noise is no excuse for a rise this large.
  const auto too_large = [](const LimitTest& test) {
    return test.above_on_average && test.more_than_doubles;
  };
  if (sure(total.at_best))
    return {failed, sure(total.as_counted) ? surely_above : surely_above_at_best};
  const auto deleted = [&](const DiffItem& item) {
    return item.priced[scenario].gap == ItemGap::may_be_deleted;
  };
  if (sure(total.as_counted) && sure(total.at_worst) && std::ranges::any_of(result.items, deleted))
    return {unjudged, depends_on_deletions};
  if (sure(total.at_worst)) return {unjudged, depends_on_gaps};
  if (too_large(total.at_worst))
    return {unjudged, too_large(total.as_counted) ? may_have_doubled : depends_on_gaps};
  if (total.at_worst.above_in_every_run)
    return {unjudged, total.as_counted.above_in_every_run ? above_in_every_run : depends_on_gaps};
  if (sure(total.as_counted) || !known(total.change.value)) return {passed, within_limit_at_worst};
  return {passed, total.as_counted.above_on_average ? not_surely_above : within_limit};
}

}  // namespace bqworth
