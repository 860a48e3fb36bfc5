// The runs of one query, reduced to what its three meters show.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "analysis/runs/grouping.hpp"
#include "analysis/runs/measurable.hpp"
#include "pricing/job_charge.hpp"
#include "stats/line_fit.hpp"
#include "stats/means.hpp"

namespace bqworth {

// More runs than this are a history: it has seen its spikes, and cannot be run again.
inline constexpr std::size_t most_benchmark_runs = 100;

// What a sample's runs show of one quantity: slot time, billed bytes or the wall clock.
template <class Q>
struct MeterSummary {
  MeanEstimate estimate;
  Q median{unknown};
  Q p95{unknown};
  std::size_t runs = 0;  // how many of them show this quantity
  bool spike = false;
  LineFit line;  // against the column that the sample was fitted to, if any

  Q mean() const { return Q(estimate.mean); }
  Drawn<Q> drawn(Graph& graph, const std::string& stream) const {
    return Drawn<Q>(graph.input(stream, estimate.distribution()));
  }
};

// The part of a sample's usage that pays one rate.
struct TariffShare {
  Tariff tariff;
  double of_bytes = 1;
  double of_slot_time = 1;
};

struct Sample {
  std::string name;
  std::string stream;  // the random stream of all its meters, which therefore move together
  std::size_t runs = 0;
  MeterSummary<SlotTime> slot_time;
  MeterSummary<Bytes> billed;
  MeterSummary<WallTime> elapsed;
  std::vector<TariffShare> tariffs;
  std::vector<RunShape> shapes = std::vector<RunShape>(1);
  std::size_t shared_passes = 0;  // zero when its runs are pooled
  std::size_t runs_outside_shared_passes = 0;
  bool dry_run = false;
  bool may_be_cached = false;  // every run looks like a cache hit, and the files mark none
  bool fitted = false;

  Usage usage(Graph& graph) const {
    return {billed.drawn(graph, stream), slot_time.drawn(graph, stream),
            elapsed.drawn(graph, stream), shapes};
  }
  bool slot_time_seen_once() const;
  // All the random streams that its figures are drawn from.
  std::array<std::string, 2> streams() const { return {stream, LineFit::slope_stream(stream)}; }
};

struct NamedRuns {
  std::string name;
  std::string stream;
  JobIndices runs;  // not empty
};

// Samples that will be set against each other, so that those that share passes are paired.
std::vector<Sample> samples_of(const JobTable& jobs, const JobNames& names,
                               const std::vector<NamedRuns>& groups);

// Fits slot time and the wall clock. `sizes` has one value for each run.
Sample fitted_sample(const JobTable& jobs, const JobNames& names, const NamedRuns& group,
                     const std::vector<double>& sizes);

// The charges of one run, one for each tariff.
std::vector<Charge> charges_of(const Sample& sample, Rates& rates, Graph& graph,
                               Drawn<Volume> volume);
// The sum of those charges.
Drawn<Money> cost_per_run(const Sample& sample, Rates& rates, Graph& graph,
                          Drawn<Volume> volume = Drawn<Volume>(unknown));

// One charge for each of the tariffs.
std::vector<Charge> charges_of(Rates& rates, const Usage& usage,
                               const std::vector<TariffShare>& tariffs);

}  // namespace bqworth
