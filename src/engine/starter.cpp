#include "engine/starter.hpp"

#include <algorithm>
#include <array>

#include "analysis/compare/line_up.hpp"
#include "core/text.hpp"

namespace bqworth {
namespace {

bool is_rebuild(const NamedRuns& variant) {
  const std::string name = lower_case(variant.name);
  return std::ranges::any_of(std::array{"build", "refresh"}, [&](const char* word) {
    return name.find(word) != std::string::npos;
  });
}

// The last option with a word of the rebuild's name in its own, else the last.
StarterResult::Option& owner_of(const std::string& rebuild,
                                std::vector<StarterResult::Option>& options) {
  StarterResult::Option* owner = &options.back();
  for (StarterResult::Option& option : options) {
    for (std::size_t start = 0, end = 0; start < rebuild.size(); start = end + 1) {
      end = std::min(rebuild.find_first_of("_- ", start), rebuild.size());
      if (end - start > 3 &&
          option.variant.find(rebuild.substr(start, end - start)) != std::string::npos)
        owner = &option;
    }
  }
  return *owner;
}

}  // namespace

StarterResult answer(const StarterRequest& request, Sources& sources) {
  JobRequest wanted = request.jobs.request();
  wanted.keys = request.grouping.keys();
  const JobTable jobs = read_jobs(wanted, sources);
  const LineUp found = line_up(jobs, JobNames(jobs, request.grouping), request.base);
  const auto& [comparison, variants] = found.comparisons.front();
  if (variants.size() < 2) {
    throw InputError(Origin::of(Parameter::from),
                     "the jobs have one variant, " + in_quotes(variants.front().name),
                     {"Give runs of two or more, or name them", {{Parameter::by, "KEY"}}});
  }

  StarterResult result{request, comparison, found.comparisons.size()};
  const bool has_rebuilds = std::ranges::count_if(variants, std::not_fn(is_rebuild)) >= 2;
  for (const NamedRuns& variant : variants) {
    if (!has_rebuilds || !is_rebuild(variant))
      result.options.push_back({variant.name, variant.runs.size()});
  }
  for (const NamedRuns& variant : variants) {
    if (has_rebuilds && is_rebuild(variant))
      owner_of(variant.name, result.options).refreshes.push_back(variant.name);
  }
  return result;
}

}  // namespace bqworth
