#include "analysis/decide/mixes.hpp"

#include <map>
#include <tuple>

namespace bqworth {
namespace {

// A list of items that add: the option, the kind, and whether they are counted by the query.
using Sum = std::tuple<const Option*, ItemKind, bool>;

struct Uses {
  std::map<Sum, double> weights;
  bool plain = true;  // no use has a schedule, a fit or a typed meter, or takes a ratio of it
};

std::vector<Uses> uses_of_samples(const Model& model, const Evidence& evidence) {
  std::vector<Uses> uses(evidence.samples.size());
  for (const Option& option : model.options) {
    for (const CostItem& item : option.items) {
      if (!item.job) continue;
      for (const JobChange& change : item.job->changes) {
        if (!change.measured) continue;
        uses[evidence.selected[change.measured->first]].plain = false;
        uses[evidence.selected[change.measured->second]].plain = false;
      }
      if (!item.job->selector) continue;
      Uses& use = uses[evidence.selected[*item.job->selector]];
      const bool by_query = item.cycle && item.cycle->queries.given();
      double weight = item.share.mean().count() * (1 - item.cache_hits.mean().count()) *
                      evidence.measured_share(item);
      for (const JobChange& change : item.job->changes) {
        if (change.slot_time.given()) weight *= change.slot_time.mean().count();
      }
      if (item.cycle) {
        weight /= by_query ? item.cycle->queries.mean().count() : item.cycle->time.mean().count();
      }
      use.weights[{&option, item.kind, by_query}] += weight;
      use.plain &= item.job->reading == Reading::mean && !item.timing.given() &&
                   !item.job->slot_time.given() && !item.job->billed.given();
    }
  }
  return uses;
}

using Mix = std::vector<std::pair<Sample*, double>>;

template <class Q>
void share_error(MeterSummary<Q> Sample::*meter, const Mix& mix) {
  std::vector<WeightedMean> terms;
  for (const auto& [sample, weight] : mix) terms.push_back({weight, (sample->*meter).estimate});
  const MeanEstimate total = total_of(terms);
  if (!(total.mean > 0)) return;
  for (const auto& [sample, weight] : mix) {
    MeanEstimate& estimate = (sample->*meter).estimate;
    estimate.standard_error = estimate.mean * total.standard_error / total.mean;
    estimate.degrees_of_freedom = total.degrees_of_freedom;
  }
}

}  // namespace

Evidence with_mixes_drawn_once(const Model& model, Evidence evidence) {
  const std::vector<Uses> uses = uses_of_samples(model, evidence);
  // Samples belong together when they stand in the same sums, in the same proportions.
  std::map<std::map<Sum, float>, Mix> mixes;
  for (std::size_t i = 0; i < uses.size(); ++i) {
    if (!uses[i].plain || uses[i].weights.empty()) continue;
    const double weight = uses[i].weights.begin()->second;
    if (weight == 0) continue;
    std::map<Sum, float> proportions;
    for (const auto& [sum, part] : uses[i].weights) {
      proportions[sum] = static_cast<float>(part / weight);
    }
    mixes[proportions].emplace_back(&evidence.samples[i], weight);
  }

  for (const auto& [proportions, mix] : mixes) {
    if (mix.size() < 2) continue;
    share_error(&Sample::slot_time, mix);
    share_error(&Sample::billed, mix);
    share_error(&Sample::elapsed, mix);
    const std::string stream = mix.front().first->stream + " and others";
    for (const auto& [sample, weight] : mix) sample->stream = stream;
  }
  return evidence;
}

}  // namespace bqworth
