#include "analysis/compare/line_up.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string_view>
#include <unordered_map>

#include "core/job_table.hpp"
#include "core/text.hpp"

namespace bqworth {
namespace {

// In the order first seen, with every job of each variant, measured or not.
std::vector<ComparisonRuns> sorted_into_comparisons(const JobTable& jobs, const JobNames& names) {
  std::vector<ComparisonRuns> comparisons;
  std::unordered_map<std::string_view, std::size_t> comparison_places;
  std::map<std::pair<std::size_t, std::string_view>, std::size_t> variant_places;
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    const std::string_view variant = names.variant(job);
    if (variant.empty()) continue;
    const auto [group, new_group] =
        comparison_places.try_emplace(names.comparison(job), comparisons.size());
    if (new_group) comparisons.push_back({std::string(group->first), {}});
    auto& [comparison, variants] = comparisons[group->second];
    const auto [place, is_new] =
        variant_places.try_emplace({group->second, variant}, variants.size());
    if (is_new) {
      const std::string name(variant);
      variants.push_back({name, "runs of " + variant_label(comparison, name), {}});
    }
    variants[place->second].runs.push_back(job);
  }
  return comparisons;
}

void put_base_first(LineUp& result, const std::string& base) {
  std::vector<std::string> lacking;
  for (auto& [comparison, variants] : result.comparisons) {
    const auto found = std::ranges::find(variants, base, &NamedRuns::name);
    if (found == variants.end()) {
      lacking.push_back(comparison);
    } else {
      std::rotate(variants.begin(), found, found + 1);
    }
  }
  if (lacking.size() == result.comparisons.size()) {
    std::vector<std::string> measured;
    for (const NamedRuns& variant : result.comparisons.front().variants)
      measured.push_back(variant.name);
    throw InputError(Origin::of(Parameter::base),
                     fmt::format("no measured variant is named {}", in_quotes(base)),
                     suggestion(base, measured));
  }
  if (lacking.empty()) return;
  result.notes.push_back(
      {"base-missing", fmt::format("There is no {} in {}, so there the first variant is the base.",
                                   base, listed(lacking))});
}

}  // namespace

std::string variant_label(const std::string& comparison, const std::string& variant) {
  return comparison.empty() ? variant : comparison + "/" + variant;
}

LineUp line_up(const JobTable& jobs, const JobNames& names,
               const std::optional<std::string>& base) {
  LineUp result{sorted_into_comparisons(jobs, names), {}, {}};
  JobIndices chosen;
  JobIndices measured;
  std::vector<std::string> unmeasured;
  for (auto& [comparison, variants] : result.comparisons) {
    for (NamedRuns& variant : variants) {
      JobIndices runs = measurements_among(jobs, variant.runs);
      if (runs.empty() && variant.name == base) {
        throw InputError(Origin::of(Parameter::base),
                         fmt::format("{} has no measured run, only {}", in_quotes(variant.name),
                                     why_unmeasured(jobs, variant.runs)),
                         "Run it again with the cache off, or choose another base");
      }
      if (runs.empty()) {
        unmeasured.push_back(fmt::format("{} ({})", variant_label(comparison, variant.name),
                                         why_unmeasured(jobs, variant.runs)));
      }
      chosen.insert(chosen.end(), variant.runs.begin(), variant.runs.end());
      measured.insert(measured.end(), runs.begin(), runs.end());
      variant.runs = std::move(runs);
    }
    std::erase_if(variants, [](const NamedRuns& variant) { return variant.runs.empty(); });
  }
  std::erase_if(result.comparisons,
                [](const ComparisonRuns& group) { return group.variants.empty(); });

  if (chosen.empty()) {
    throw InputError({}, fmt::format("no job has a value for {}", names.variant_key()),
                     {"Name the variants by another key", {{Parameter::by}}});
  }
  if (measured.empty()) {
    throw InputError({}, fmt::format("no job is a measurement: {}", listed(unmeasured)),
                     "Run the queries again with the cache off");
  }
  if (!unmeasured.empty()) {
    result.notes.push_back({"unmeasured-variant", fmt::format("Left out, with no measured run: {}.",
                                                              listed(unmeasured))});
  }
  if (base) put_base_first(result, *base);
  result.account = account_for(jobs, chosen, measured,
                               {"no-variant", "with no value for " + names.variant_key()});
  return result;
}

}  // namespace bqworth
