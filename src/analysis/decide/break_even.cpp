#include "analysis/decide/break_even.hpp"

#include "core/vectorised.hpp"

namespace bqworth {
namespace {

double pays_above(double gain, double outlay) {
  const double count = outlay > 0 ? outlay / gain : 0;
  return gain > 0 || (gain == 0 && outlay < 0) ? count : infinity;
}

double pays_below(double gain, double outlay) {
  if (gain < 0) return outlay < 0 ? outlay / gain : 0;
  return outlay < 0 || (outlay == 0 && gain > 0) ? infinity : 0;
}

double never(double gain, double outlay) { return gain <= 0 && outlay >= 0 ? 1 : 0; }

template <double (*Rule)(double, double)>
BQWORTH_VECTORISED void each_draw(std::span<const double* const> arguments,
                                  std::span<double> results) {
  const double* gains = arguments[0];
  const double* outlays = arguments[1];
  for (std::size_t i = 0; i < results.size(); ++i) results[i] = Rule(gains[i], outlays[i]);
}

struct CycleCosts {
  Drawn<Money> each_query;
  Drawn<Money> cycle_by_query;  // falls due with the cycle, stated for one query
  Drawn<Money> cycle_by_month;
};

// When the cycle is a span of time, a refresh every N queries still follows the volume.
CycleCosts cycle_costs(const std::vector<CostLine>& lines, bool timed, const Timeline& timeline) {
  CycleCosts costs;
  for (const CostLine& line : lines) {
    if (line.kind == ItemKind::monthly || line.kind == ItemKind::once) continue;
    Drawn<Money>& part = line.basis == Basis::per_month          ? costs.cycle_by_month
                         : timed || line.kind == ItemKind::query ? costs.each_query
                                                                 : costs.cycle_by_query;
    part += line.charge.cost() * timeline.weight(line, 0);
  }
  return costs;
}

}  // namespace

std::optional<Pays> when_it_pays(double gain, double outlay) {
  if (!known(gain) || !known(outlay)) return std::nullopt;
  if (never(gain, outlay) > 0) return Pays::never;
  if (gain < 0) return Pays::below;
  return outlay > 0 ? Pays::above : Pays::always;
}

Formula crossing(Formula gain, Formula outlay, std::optional<Pays> expected) {
  return computed(expected == Pays::below ? each_draw<pays_below> : each_draw<pays_above>,
                  {gain, outlay});
}

Formula never_pays(Formula gain, Formula outlay) {
  return computed(each_draw<never>, {gain, outlay});
}

CycleTerms cycle_terms(const Cycle& cycle, const std::vector<CostLine>& base,
                       const std::vector<CostLine>& option, const Timeline& timeline,
                       Graph& graph) {
  const bool timed = cycle.time.given();
  const Drawn<Queries> queries =
      timed ? timeline.first_volume() * cycle.time.drawn(graph) : cycle.queries.drawn(graph);
  const Drawn<Period> length = timed ? cycle.time.drawn(graph) : queries / timeline.first_volume();
  const CycleCosts before = cycle_costs(base, timed, timeline);
  const CycleCosts after = cycle_costs(option, timed, timeline);
  return {(before.each_query - after.each_query) / unit::query,
          (after.cycle_by_query - before.cycle_by_query) * queries.in(unit::query) +
              (after.cycle_by_month - before.cycle_by_month) * length.in(unit::month),
          queries};
}

}  // namespace bqworth
