#include "analysis/decide/cost_lines.hpp"

#include <algorithm>

#include "analysis/decide/job_usage.hpp"

namespace bqworth {
namespace {

// `trigger` is the item whose every run incurs the charge: the item itself, or the refresh.
Basis basis_of(const CostItem& item, const CostItem& trigger) {
  if (item.kind == ItemKind::query || (trigger.cycle && trigger.cycle->queries.given()))
    return Basis::per_query;
  return item.kind == ItemKind::once ? Basis::once : Basis::per_month;
}

bool ends_before(const CostItem& first, const CostItem& second) {
  return first.timing.until.mean() <= second.timing.from.mean();
}

// The refreshes that rewrite an option's data: its first, and any that take turns with that one.
std::vector<const CostItem*> rebuilds_of(const Option& option) {
  std::vector<const CostItem*> rebuilds;
  for (const CostItem& item : option.items) {
    const auto takes_turns = [&](const CostItem* other) {
      return ends_before(*other, item) || ends_before(item, *other);
    };
    if (item.kind == ItemKind::refresh && std::ranges::all_of(rebuilds, takes_turns))
      rebuilds.push_back(&item);
  }
  return rebuilds;
}

class LineWriter {
 public:
  LineWriter(const Option& option, const Evidence& evidence, Drawn<Volume> volume, Rates& rates,
             Graph& graph)
      : rebuilds_(rebuilds_of(option)),
        evidence_(evidence),
        volume_(volume),
        rates_(rates),
        graph_(graph) {}

  void add_item(const CostItem& item) {
    if (item.job) add_job(item, *item.job);
    if (item.stored) add_storage(item, *item.stored);
    const auto& [cost, hours, hourly_rate] = item.expenses;
    if (cost.given()) add(item, item, "", {BillingUnit::amount, 1, cost.drawn(graph_)}, "cost");
    if (hours.given()) {
      add(item, item, ", labour",
          {BillingUnit::hour, hours.drawn(graph_).count(), hourly_rate.drawn(graph_)}, "hours");
    }
  }

  std::vector<CostLine> take() { return std::move(lines_); }

 private:
  void add_job(const CostItem& item, const JobFigures& job) {
    JobUsage used = usage_of(job, evidence_, graph_);
    if (item.kind != ItemKind::once)
      used.usage.volume =
          (basis_of(item, item) == Basis::per_query ? volume_ : Drawn<Volume>(1)) * count_of(item);
    const std::vector<TariffShare> tariffs =
        job.selector ? evidence_.sample(*job.selector).tariffs : std::vector<TariffShare>(1);
    const std::vector<Charge> charges = charges_of(rates_, used.usage, tariffs);
    for (std::size_t i = 0; i < charges.size(); ++i) {
      const std::string& location = tariffs[i].tariff.location;
      CostLine& line =
          add(item, item, charges.size() > 1 && !location.empty() ? ", " + location : "",
              charges[i], "");
      if (!line.gap.empty()) {
        line.gap = rates_.scenario().on_demand()               ? used.bytes_gap
                   : used.usage.slot_time.count().is_unknown() ? used.slots_gap
                                                               : used.elapsed_gap;
      }
      // Nobody waits for a refresh that runs on a timer.
      if (i == 0 && line.basis == Basis::per_query)
        line.waiting = used.usage.elapsed * count_of(item);
    }
  }

  void add_storage(const CostItem& item, const StoredData& stored) {
    const bool physical = rates_.scenario().storage_billing == StorageBilling::physical;
    const char* key = physical ? "physical" : "logical";
    const Drawn<Bytes> size = (physical ? stored.physical : stored.logical).drawn(graph_);
    if (stored.kept.given()) {
      // Temporary tables have no time travel or fail-safe.
      const Charge copy = storage_charge(rates_, size, stored.kept.drawn(graph_), stored.age);
      for (const CostItem* rebuild : rebuilds_) add(item, *rebuild, "", copy, key);
      return;
    }
    add(item, item, "",
        storage_charge(rates_, size, Drawn<Period>(unit::month.count()), stored.age), key);
    const Drawn<Period> retained(retention(rates_.scenario()).count());
    if (stored.dropped) lines_.back().until += retained;
    if (rebuilds_.empty()) return;
    const Drawn<Bytes> replaced = size * stored.rewritten.drawn(graph_).count();
    if ((replaced * retained).count().is(0)) return;
    const Charge copy = storage_charge(rates_, replaced, retained, StorageAge::active);
    for (const CostItem* rebuild : rebuilds_)
      add(item, *rebuild, ", time travel and fail-safe", copy, key);
  }

  // How often the item's charge falls due for each query, or in a month.
  Formula count_of(const CostItem& item) {
    const Formula count = item.share.drawn(graph_).count() *
                          (1 - item.cache_hits.drawn(graph_).count()) *
                          evidence_.measured_share(item);
    if (!item.cycle) return count;
    return count / (item.cycle->queries.given() ? item.cycle->queries.drawn(graph_).in(unit::query)
                                                : item.cycle->time.drawn(graph_).in(unit::month));
  }

  CostLine& add(const CostItem& item, const CostItem& trigger, const std::string& suffix,
                Charge charge, const char* key) {
    CostLine line;
    line.kind = item.kind;
    line.label = item.label + suffix;
    line.basis = basis_of(item, trigger);
    charge.quantity =
        charge.quantity * count_of(item) * (&trigger != &item ? count_of(trigger) : 1);
    line.charge = charge;
    if (charge.quantity.is_unknown() && charge.cost().count().is_unknown())
      line.gap = item.path + "." + key;

    // The line runs while both the item and its trigger do.
    const auto limit = [&](Assumption<Period> ItemTiming::*end, Drawn<Period> open, auto pick) {
      const Assumption<Period>& own = item.timing.*end;
      const Assumption<Period>& theirs = trigger.timing.*end;
      if (&trigger == &item || !theirs.given()) return own.given() ? own.drawn(graph_) : open;
      if (!own.given()) return theirs.drawn(graph_);
      return Drawn<Period>(pick(own.drawn(graph_).count(), theirs.drawn(graph_).count()));
    };
    line.from = limit(&ItemTiming::from, line.from, greater);
    line.until = limit(&ItemTiming::until, line.until, lesser);
    if (item.timing.growth.given()) line.growth = item.timing.growth.drawn(graph_).count();
    return lines_.emplace_back(std::move(line));
  }

  std::vector<const CostItem*> rebuilds_;
  const Evidence& evidence_;
  Drawn<Volume> volume_;
  Rates& rates_;
  Graph& graph_;
  std::vector<CostLine> lines_;
};

bool same_cost(const CostLine& a, const CostLine& b) {
  return a.kind == b.kind && a.basis == b.basis &&
         same(a.charge.cost().count(), b.charge.cost().count()) &&
         same(a.from.count(), b.from.count()) && same(a.until.count(), b.until.count()) &&
         same(a.growth, b.growth);
}

}  // namespace

std::vector<CostLine> cost_lines(const Option& option, const Evidence& evidence,
                                 Drawn<Volume> volume, Rates& rates, Graph& graph) {
  LineWriter writer(option, evidence, volume, rates, graph);
  for (const CostItem& item : option.items) writer.add_item(item);
  return writer.take();
}

void drop_common_lines(std::vector<CostLine>& first, std::vector<CostLine>& second) {
  std::erase_if(first, [&](const CostLine& line) {
    const auto twin =
        std::ranges::find_if(second, [&](const CostLine& other) { return same_cost(line, other); });
    if (twin == second.end()) return false;
    second.erase(twin);
    return true;
  });
}

}  // namespace bqworth
