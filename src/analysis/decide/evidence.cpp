#include "analysis/decide/evidence.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <numeric>
#include <set>

#include "analysis/decide/measured_volume.hpp"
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
            const std::string& key, const std::string& wanted, const Origin& origin) {
  JobIndices kept;
  std::ranges::copy_if(candidates, std::back_inserter(kept),
                       [&](std::size_t job) { return accepts(value_of(job)); });
  if (kept.empty()) {
    throw InputError(origin, fmt::format("no measured job has {} {}", key, in_quotes(wanted)),
                     suggestion(wanted, distinct(candidates, value_of)));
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
    const auto any_on_key_accepts = [&](std::string_view cell) {
      return std::ranges::any_of(selector.filters, [&](const JobFilter& other) {
        return other.key == filter.key && other.accepts(cell);
      });
    };
    narrow(
        picked, [&](std::size_t job) { return std::string_view(cells[job]); }, any_on_key_accepts,
        filter.key.text(), filter.value, selector.origin);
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
    double size = unknown;
    const char* end = std::from_chars(cell.data(), cell.data() + cell.size(), size).ptr;
    if (end != cell.data() + cell.size() || !(std::abs(size) < 1e21)) {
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

}  // namespace

std::vector<JobKey> keys_needed(const Model& model) {
  std::vector<JobKey> keys = model.grouping.keys();
  for (const JobSelector& selector : model.selectors) {
    for (const JobFilter& filter : selector.filters) add_once(keys, filter.key);
    if (selector.fit) add_once(keys, *selector.fit);
  }
  if (model.measured_volume) add_once(keys, JobKey{JobKey::Kind::file, ""});
  return keys;
}

Evidence gather_evidence(const Model& model, const JobTable& jobs) {
  const JobNames names(jobs, model.grouping);
  Evidence evidence;
  std::vector<NamedRuns> groups;
  std::vector<const JobSelector*> first_uses;
  JobIndices chosen;
  JobIndices measured;
  for (const JobSelector& selector : model.selectors) {
    const JobIndices picked = jobs_picked(selector, jobs, names);
    const JobIndices runs = measurements_among(jobs, picked);
    const std::string name = name_of(selector);
    if (runs.empty()) {
      throw InputError(
          selector.origin,
          fmt::format("{} has no measured run, only {}", in_quotes(name),
                      why_unmeasured(jobs, picked)),
          "Run the query again with the cache off (bq query --nouse_cache), or type its figures");
    }
    std::size_t group = 0;
    while (group < groups.size() &&
           (groups[group].runs != runs || first_uses[group]->fit != selector.fit))
      ++group;
    evidence.selected.push_back(group);
    chosen.insert(chosen.end(), picked.begin(), picked.end());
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
    if (!fit) continue;
    evidence.samples.insert(
        evidence.samples.begin() + static_cast<std::ptrdiff_t>(i),
        fitted_sample(jobs, names, groups[i],
                      sizes_of(groups[i].runs, jobs, *fit, first_uses[i]->origin)));
  }
  evidence.home = commonest_location(jobs, measured);
  evidence.account = account_for(jobs, chosen, measured, {"not-selected", "not used by the model"});
  if (model.measured_volume) measure_volume(evidence, *model.measured_volume, model, jobs, groups);
  return evidence;
}

}  // namespace bqworth
