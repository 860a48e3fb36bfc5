#include "analysis/runs/passes.hpp"

#include <algorithm>
#include <string_view>

namespace bqworth {
namespace {

using Passes = std::vector<std::string_view>;

struct Candidate {
  std::size_t group = 0;
  std::size_t runs = 0;
  std::map<std::string_view, JobIndices> by_pass;

  bool mostly_in(const Passes& passes) const {
    std::size_t kept = 0;
    for (const std::string_view pass : passes) kept += by_pass.at(pass).size();
    return 2 * kept >= runs;
  }
};

std::vector<Candidate> candidates_among(const JobNames& names,
                                        const std::vector<NamedRuns>& groups) {
  std::vector<Candidate> candidates;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    Candidate candidate{group, groups[group].runs.size(), {}};
    for (const std::size_t job : groups[group].runs) {
      if (!names.pass(job).empty()) candidate.by_pass[names.pass(job)].push_back(job);
    }
    if (!candidate.by_pass.empty()) candidates.push_back(std::move(candidate));
  }
  return candidates;
}

}  // namespace

SharedPasses shared_passes(const JobNames& names, const std::vector<NamedRuns>& groups) {
  const std::vector<Candidate> candidates = candidates_among(names, groups);
  for (auto first = candidates.begin(); first != candidates.end(); ++first) {
    std::vector<const Candidate*> members{&*first};
    Passes shared;
    for (const auto& [pass, runs] : first->by_pass) shared.push_back(pass);

    for (auto next = first + 1; next != candidates.end(); ++next) {
      Passes common;
      std::ranges::copy_if(shared, std::back_inserter(common),
                           [&](std::string_view pass) { return next->by_pass.contains(pass); });
      const auto stays = [&](const Candidate* member) { return member->mostly_in(common); };
      if (!stays(&*next)) continue;
      const bool unchanged = members.size() > 1 && common.size() == shared.size();
      if (!unchanged && !std::ranges::all_of(members, stays)) continue;
      members.push_back(&*next);
      shared = common;
    }
    if (members.size() < 2) continue;

    SharedPasses result;
    for (const Candidate* member : members) {
      for (const std::string_view pass : shared) {
        result[member->group].push_back(member->by_pass.at(pass));
      }
    }
    return result;
  }
  return {};
}

}  // namespace bqworth
