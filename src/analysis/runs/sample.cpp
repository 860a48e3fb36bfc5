#include "analysis/runs/sample.hpp"

#include <algorithm>
#include <map>

#include "analysis/runs/passes.hpp"
#include "core/job_table.hpp"
#include "core/parallel.hpp"

namespace bqworth {
namespace {

// Small samples are not worth a thread.
std::size_t grain_for(const std::vector<NamedRuns>& groups) {
  return !groups.empty() && groups.front().runs.size() > 10'000 ? 1 : groups.size();
}

template <class Q>
MeterSummary<Q> pooled_meter(const Packed<Q>& column, const JobIndices& runs) {
  const std::vector<double> values = sorted_values(column, runs);
  return {pooled_mean(values), Q(percentile(values, 0.5)), Q(percentile(values, 0.95)),
          values.size(),       has_spike(values),          {}};
}

template <class Q>
void measure(MeterSummary<Q> Sample::*meter, const Packed<Q>& column,
             const std::vector<NamedRuns>& groups, const SharedPasses& paired,
             std::vector<Sample>& samples) {
  for_each_index(
      groups.size(),
      [&](std::size_t i) { samples[i].*meter = pooled_meter(column, groups[i].runs); },
      grain_for(groups));

  std::vector<std::size_t> members;
  std::vector<RunsByPass> variants;
  for (const auto& [group, passes] : paired) {
    RunsByPass values;
    for (const JobIndices& runs : passes) values.push_back(sorted_values(column, runs));
    if (std::ranges::any_of(values, &std::vector<double>::empty)) continue;
    members.push_back(group);
    variants.push_back(std::move(values));
  }
  if (members.size() < 2) return;
  const std::vector<MeanEstimate> estimates = means_within_passes(variants);
  for (std::size_t i = 0; i < members.size(); ++i) {
    JobIndices shared;
    for (const JobIndices& runs : paired.at(members[i]))
      shared.insert(shared.end(), runs.begin(), runs.end());
    (samples[members[i]].*meter = pooled_meter(column, shared)).estimate = estimates[i];
  }
}

template <class Q>
double total(const Packed<Q>& column, const JobIndices& runs) {
  double sum = 0;
  for (const double value : known_values(column, runs)) sum += value;
  return sum;
}

std::vector<TariffShare> tariffs_of(const JobTable& jobs, const JobIndices& runs) {
  std::map<std::pair<std::string_view, Work>, JobIndices> parts;
  JobIndices* current = nullptr;
  for (const std::size_t job : runs) {
    const bool as_before = current != nullptr &&
                           jobs.location.ids[job] == jobs.location.ids[current->back()] &&
                           jobs.work[job] == jobs.work[current->back()];
    if (!as_before) current = &parts[{jobs.location[job], jobs.work[job]}];
    current->push_back(job);
  }

  const double bytes = total(jobs.billed, runs);
  const double slot_time = total(jobs.slot_time, runs);
  std::vector<TariffShare> shares;
  for (const auto& [key, part] : parts) {
    const double of_runs = static_cast<double>(part.size()) / static_cast<double>(runs.size());
    shares.push_back({{std::string(key.first), key.second},
                      bytes > 0 ? total(jobs.billed, part) / bytes : of_runs,
                      slot_time > 0 ? total(jobs.slot_time, part) / slot_time : of_runs});
  }
  return shares;
}

// Each run, or beyond `most_shapes` the means of equal groups of runs of like slot time.
std::vector<RunShape> shapes_of(const JobTable& jobs, JobIndices runs) {
  constexpr std::size_t most_shapes = 32;
  std::erase_if(runs, [&](std::size_t job) {
    return !known(jobs.slot_time[job]) || !known(jobs.elapsed[job]);
  });
  const double slot_time = total(jobs.slot_time, runs);
  const double elapsed = total(jobs.elapsed, runs);
  if (!(slot_time > 0 && elapsed > 0)) return {RunShape()};
  std::vector<std::pair<double, double>> sorted;
  sorted.reserve(runs.size());
  for (const std::size_t job : runs)
    sorted.emplace_back(jobs.slot_time[job].count() / slot_time,
                        jobs.elapsed[job].count() / elapsed);
  std::ranges::sort(sorted);

  // A run counts once for each shape, and a shape takes as many counts as there are runs.
  const std::size_t count = std::min(runs.size(), most_shapes);
  std::vector<RunShape> shapes(count, {0, 0});
  for (std::size_t done = 0; done < runs.size() * count;) {
    const auto [of_slot_time, of_elapsed] = sorted[done / count];
    const std::size_t part = std::min(count - done % count, runs.size() - done % runs.size());
    RunShape& shape = shapes[done / runs.size()];
    shape.slot_time += static_cast<double>(part) * of_slot_time;
    shape.elapsed += static_cast<double>(part) * of_elapsed;
    done += part;
  }
  return shapes;
}

}  // namespace

std::vector<Sample> samples_of(const JobTable& jobs, const JobNames& names,
                               const std::vector<NamedRuns>& groups) {
  const SharedPasses paired = shared_passes(names, groups);
  std::vector<Sample> samples(groups.size());
  measure(&Sample::slot_time, jobs.slot_time, groups, paired, samples);
  measure(&Sample::billed, jobs.billed, groups, paired, samples);
  measure(&Sample::elapsed, jobs.elapsed, groups, paired, samples);

  const auto describe = [&](std::size_t i) {
    Sample& sample = samples[i];
    sample.name = groups[i].name;
    sample.stream = groups[i].stream;
    sample.runs = groups[i].runs.size();
    sample.tariffs = tariffs_of(jobs, groups[i].runs);
    sample.shapes = shapes_of(jobs, groups[i].runs);
    sample.dry_run = jobs.outcome[groups[i].runs.front()] == Outcome::dry_run;
    sample.may_be_cached = may_all_be_cached(jobs, groups[i].runs);
    // The same query on the same data bills the same bytes, so one run is enough.
    MeanEstimate& bytes = sample.billed.estimate;
    if (!known(bytes.standard_error)) bytes.standard_error = 0;
  };
  for_each_index(groups.size(), describe, grain_for(groups));
  for (const auto& [group, passes] : paired) {
    Sample& sample = samples[group];
    sample.shared_passes = passes.size();
    sample.runs_outside_shared_passes = sample.runs;
    for (const JobIndices& runs : passes) sample.runs_outside_shared_passes -= runs.size();
  }
  return samples;
}

bool Sample::slot_time_seen_once() const {
  const MeanEstimate& estimate = fitted ? slot_time.line.slope : slot_time.estimate;
  return known(estimate.mean) && !known(estimate.standard_error);
}

Sample fitted_sample(const JobTable& jobs, const JobNames& names, const NamedRuns& group,
                     const std::vector<double>& sizes) {
  Sample sample = samples_of(jobs, names, {group}).front();
  sample.fitted = true;
  sample.shapes = {RunShape()};
  const auto fit = [&](auto& meter, const auto& column) {
    std::vector<double> x;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      if (known(column[group.runs[i]])) x.push_back(sizes[i]);
    }
    meter.line = fit_line(x, known_values(column, group.runs));
    meter.spike = false;  // a large run is a large job
  };
  fit(sample.slot_time, jobs.slot_time);
  fit(sample.elapsed, jobs.elapsed);
  return sample;
}

std::vector<Charge> charges_of(const Sample& sample, Rates& rates, Graph& graph,
                               Drawn<Volume> volume) {
  Usage usage = sample.usage(graph);
  usage.volume = volume;
  return charges_of(rates, usage, sample.tariffs);
}

Drawn<Money> cost_per_run(const Sample& sample, Rates& rates, Graph& graph, Drawn<Volume> volume) {
  Drawn<Money> cost;
  for (const Charge& charge : charges_of(sample, rates, graph, volume)) cost += charge.cost();
  return cost;
}

std::vector<Charge> charges_of(Rates& rates, const Usage& usage,
                               const std::vector<TariffShare>& tariffs) {
  std::vector<Charge> charges;
  charges.reserve(tariffs.size());
  for (const auto& [tariff, of_bytes, of_slot_time] : tariffs) {
    Charge& charge = charges.emplace_back(job_charge(rates, usage, tariff));
    charge.quantity = charge.quantity * (rates.scenario().on_demand() ? of_bytes : of_slot_time);
  }
  return charges;
}

}  // namespace bqworth
