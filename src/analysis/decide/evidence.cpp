#include "analysis/decide/evidence.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "analysis/decide/measured_volume.hpp"
#include "analysis/decide/volume_shares.hpp"
#include "core/job_table.hpp"
#include "core/number.hpp"
#include "core/text.hpp"

namespace bqworth {
namespace {

std::vector<std::string> distinct(const JobIndices& candidates, const auto& value_of) {
  std::set<std::string_view> values;
  for (const std::size_t job : candidates) values.insert(value_of(job));
  values.erase("");
  return {values.begin(), values.end()};
}

// Keeps the candidates that `accepts`. Keeping none is an error that shows what there is.
void narrow(JobIndices& candidates, const auto& value_of, const auto& accepts,
            const std::string& key, const std::string& wanted, const Origin& origin,
            bool is_private = false) {
  JobIndices kept;
  std::ranges::copy_if(candidates, std::back_inserter(kept),
                       [&](std::size_t job) { return accepts(value_of(job)); });
  if (kept.empty()) {
    throw InputError(
        origin, fmt::format("no measured job has {} {}", key, in_quotes(wanted)),
        is_private ? "Check its spelling" : suggestion(wanted, distinct(candidates, value_of)));
  }
  candidates = std::move(kept);
}

JobIndices jobs_picked(const JobSelector& selector, const JobTable& jobs, const JobNames& names) {
  JobIndices picked(jobs.size());
  std::iota(picked.begin(), picked.end(), 0);
  const auto comparison = [&](std::size_t job) { return names.comparison(job); };
  const auto narrow_to = [&](const auto& value_of, const std::string& key,
                             const std::string& wanted) {
    const auto equals = [&](std::string_view value) { return value == wanted; };
    if (!wanted.empty()) narrow(picked, value_of, equals, key, wanted, selector.origin);
  };
  narrow_to(comparison, "comparison", selector.comparison);
  narrow_to([&](std::size_t job) { return names.variant(job); }, names.variant_key(),
            selector.variant);

  for (const JobFilter& filter : selector.filters) {
    const TextColumn& cells = jobs.required_column(filter.key, selector.origin).cells;
    narrow(
        picked, [&](std::size_t job) { return std::string_view(cells[job]); },
        [&](std::string_view cell) { return passes(selector.filters, filter.key, cell); },
        filter.key.text() + (filter.excludes ? " other than" : ""), filter.value, selector.origin,
        filter.key.is_private());
  }

  // The same name in two comparisons is two different queries.
  if (const auto among = distinct(picked, comparison);
      !selector.variant.empty() && !selector.fit && among.size() > 1) {
    throw InputError(
        selector.origin,
        fmt::format("variant {} is in comparisons {}", in_quotes(selector.variant), listed(among)),
        fmt::format("Say which with comparison = {}", in_quotes(among.front())));
  }
  return picked;
}

// The files of benchmarks. Every job in such a file names a variant, and the model takes a ratio
// from some of them, or a proposal sets some of them against a measured volume.
std::set<std::uint32_t> benchmark_files(const Model& model, const JobTable& jobs,
                                        const JobNames& names) {
  const Packed<std::uint32_t>& file_of = jobs.column({JobKey::Kind::file, ""}).cells.ids;
  std::set<std::size_t> selectors;
  for (const Option& option : model.options) {
    for (const CostItem& item : option.items) {
      if (!item.job) continue;
      const std::optional<std::size_t> own = item.job->selector;
      if (model.measured_volume && &option != &model.options.front() && own &&
          !model.selectors[*own].variant.empty())
        selectors.insert(*own);
      for (const JobChange& change : item.job->changes) {
        if (change.measured) selectors.insert({change.measured->first, change.measured->second});
      }
    }
  }
  std::set<std::uint32_t> files;
  for (const std::size_t selector : selectors) {
    for (const std::size_t job : jobs_picked(model.selectors[selector], jobs, names))
      files.insert(file_of[job]);
  }
  for (std::size_t job = 0; job < jobs.size() && !files.empty(); ++job) {
    if (names.variant(job).empty()) files.erase(file_of[job]);
  }
  return files;
}

// A benchmark reads the same tables as the workload, and is no part of it.
void leave_out_benchmarks(JobIndices& picked, const JobTable& jobs,
                          const std::set<std::uint32_t>& files) {
  const Packed<std::uint32_t>& file_of = jobs.column({JobKey::Kind::file, ""}).cells.ids;
  const auto in_benchmark = [&](std::size_t job) { return files.contains(file_of[job]); };
  if (!std::ranges::all_of(picked, in_benchmark)) std::erase_if(picked, in_benchmark);
}

// The time of a benchmark is no part of the time that the history covers. Beside a workload whose
// runs name no variant, any file that holds nothing but variants is a benchmark's.
void forget_benchmark_times(JobTable& jobs, const JobNames& names, const JobIndices& workload,
                            const std::set<std::uint32_t>& benchmarks) {
  const Packed<std::uint32_t>& file_of = jobs.column({JobKey::Kind::file, ""}).cells.ids;
  const auto is_variant = [&](std::size_t job) { return !names.variant(job).empty(); };
  const bool plain_workload = std::ranges::none_of(workload, is_variant);
  std::size_t end = jobs.size();
  for (std::size_t index = jobs.activity.size(); index-- > 0;) {
    FileActivity* const file = &jobs.activity[index];
    bool is_benchmark = file->first_row < end;
    for (std::size_t job = file->first_row; job < end && is_benchmark; ++job) {
      is_benchmark = (plain_workload ? is_variant(job) : benchmarks.contains(file_of[job])) &&
                     !std::ranges::binary_search(workload, job);
    }
    if (is_benchmark) file->bursts.clear();
    end = file->first_row;
  }
}

std::string name_of(const JobSelector& selector) {
  std::vector<std::string> parts{selector.comparison, selector.variant};
  for (const JobFilter& filter : selector.filters) parts.push_back(filter.text());
  if (selector.fit) parts.push_back("by " + selector.fit->text());
  std::erase(parts, "");
  return fmt::format("{}", fmt::join(parts, "/"));
}

std::vector<double> sizes_of(const JobIndices& runs, const JobTable& jobs, const JobKey& key,
                             const Origin& origin) {
  const TextColumn& cells = jobs.required_column(key, origin).cells;
  std::vector<double> sizes;
  for (const std::size_t job : runs) {
    const std::string& cell = cells[job];
    const double size = plain_number(cell).value_or(unknown);
    if (!(std::abs(size) < 1e21)) {
      throw InputError(
          origin,
          fmt::format("a run has {} for {}, which is to be fitted", in_quotes(cell), key.text()),
          "Give every selected run a plain number there, such as 3 or 1.5");
    }
    sizes.push_back(size);
  }
  if (std::ranges::min(sizes) == std::ranges::max(sizes)) {
    throw InputError(origin,
                     fmt::format("every run has {} = {}, and one value is not enough to tell the "
                                 "fixed cost from the part that grows",
                                 key.text(), sizes.front()),
                     fmt::format("Measure it at a second value of {} too", key.text()));
  }
  return sizes;
}

std::string commonest_location(const JobTable& jobs, const JobIndices& runs) {
  std::map<std::string_view, std::size_t> counts;
  for (const std::size_t job : runs) ++counts[jobs.location[job]];
  counts.erase("");
  if (counts.empty()) return std::string(default_location);
  return std::string(
      std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first);
}

// Filters on one key are alternatives, so a misspelt one would silently pick or exclude nothing.
void note_unmatched_filters(Notes& notes, const Model& model, const JobTable& jobs) {
  for (const JobSelector& selector : model.selectors) {
    for (const JobFilter& filter : selector.filters) {
      const auto matches = [&](const std::string& value) { return filter.names(value); };
      if (std::ranges::any_of(jobs.column(filter.key).cells.values, matches)) continue;
      add_once(notes, Note{"unmatched-filter",
                           fmt::format("No job has {}. Correct or remove that filter.",
                                       filter.condition()),
                           Note::Kind::doubt});
    }
  }
}

// Sets each proposal's measured queries against today's, and its `after` against its `before`.
void check_rows(Evidence& evidence, const Model& model, const RowChecks& checks,
                const std::vector<const JobIndices*>& picked) {
  if (checks.empty()) return;
  const Option& today = model.options.front();
  JobIndices todays_runs;
  for (const Option& option : model.options) {
    RowComparison worst;
    const auto weigh = [&](const JobIndices& base, std::size_t selector) {
      const RowComparison rows = compare_rows(checks, base, *picked[selector]);
      if (rows.match > worst.match) worst = rows;
    };
    for (const CostItem& item : option.items) {
      if (item.kind != ItemKind::query || !item.job) continue;
      for (const JobChange& change : item.job->changes) {
        if (change.measured) weigh(*picked[change.measured->first], change.measured->second);
      }
      if (!item.job->selector) continue;
      const JobIndices& runs = *picked[*item.job->selector];
      if (&option == &today) todays_runs.insert(todays_runs.end(), runs.begin(), runs.end());
      weigh(todays_runs, *item.job->selector);
    }
    if (&option == &today) continue;
    if (worst.match == RowMatch::different) evidence.other_rows.insert(option.name);
    if (const auto note = row_note(worst, today.name, option.name)) evidence.notes.push_back(*note);
  }
}

}  // namespace

std::vector<JobKey> keys_needed(const Model& model) {
  std::vector<JobKey> keys = model.grouping.keys();
  for (const JobSelector& selector : model.selectors) {
    for (const JobFilter& filter : selector.filters) add_once(keys, filter.key);
    if (selector.fit) add_once(keys, *selector.fit);
  }
  add_once(keys, JobKey{JobKey::Kind::file, ""});
  return keys;
}

Evidence gather_evidence(const Model& model, JobTable jobs, const RowChecks& checks) {
  const JobNames names(jobs, model.grouping);
  Evidence evidence;
  std::vector<NamedRuns> groups;
  std::vector<const JobSelector*> first_uses;
  JobIndices chosen;
  JobIndices measured;
  const std::set<std::uint32_t> benchmarks = benchmark_files(model, jobs, names);
  for (const JobSelector& selector : model.selectors) {
    JobIndices own = jobs_picked(selector, jobs, names);
    if (selector.variant.empty()) leave_out_benchmarks(own, jobs, benchmarks);
    const JobIndices runs = measurements_among(jobs, own);
    const std::string name = name_of(selector);
    if (runs.empty()) {
      throw InputError(selector.origin,
                       fmt::format("{} has no measured run, only {}", in_quotes(name),
                                   why_unmeasured(jobs, own)),
                       "Run the query again with the cache off, or type its figures");
    }
    std::size_t group = 0;
    while (group < groups.size() &&
           (groups[group].runs != runs || first_uses[group]->fit != selector.fit))
      ++group;
    evidence.selected.push_back(group);
    chosen.insert(chosen.end(), own.begin(), own.end());
    if (group < groups.size()) continue;
    groups.push_back({name, "runs of " + name, runs});
    first_uses.push_back(&selector);
    measured.insert(measured.end(), runs.begin(), runs.end());
  }

  // Runs of different sizes are no guide to how busy a pass was.
  std::vector<NamedRuns> plain;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (!first_uses[i]->fit) plain.push_back(groups[i]);
  }
  evidence.samples = samples_of(jobs, names, plain);
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const std::optional<JobKey>& fit = first_uses[i]->fit;
    SampleBytes& bytes = evidence.sample_bytes.emplace_back(bytes_of(jobs, groups[i].runs));
    if (!fit) continue;
    const std::vector<double> sizes = sizes_of(groups[i].runs, jobs, *fit, first_uses[i]->origin);
    Sample sample = fitted_sample(jobs, names, groups[i], sizes);
    sample.billed.line = fit_bytes(bytes, jobs, groups[i].runs, sizes);
    evidence.samples.insert(evidence.samples.begin() + static_cast<std::ptrdiff_t>(i),
                            std::move(sample));
  }
  evidence.home = commonest_location(jobs, measured);
  evidence.account = account_for(jobs, chosen, measured, {"not-selected", "not used by the model"});
  note_unmatched_filters(evidence.notes, model, jobs);

  std::vector<const JobIndices*> picked;
  for (const std::size_t group : evidence.selected) picked.push_back(&groups[group].runs);
  check_rows(evidence, model, checks, picked);
  if (!model.measured_volume) return evidence;
  evidence.volume_shares = volume_shares(model, jobs, picked);
  if (model.volume.given()) return evidence;
  const JobIndices workload = workload_runs(model, picked);
  forget_benchmark_times(jobs, names, workload, benchmarks);
  measure_volume(evidence, *model.measured_volume, jobs, workload);
  return evidence;
}

}  // namespace bqworth
