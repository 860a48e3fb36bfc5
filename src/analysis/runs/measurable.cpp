#include "analysis/runs/measurable.hpp"

#include <algorithm>
#include <array>

#include "core/job_table.hpp"
#include "core/text.hpp"

namespace bqworth {
namespace {

struct Reason {
  Outcome outcome;
  const char* id;
  const char* noun;
  const char* reason;
};

constexpr std::array<Reason, 5> reasons{{
    {Outcome::succeeded, "used-nothing", "", "with no slot time or bytes, as from the cache"},
    {Outcome::cache_hit, "cache-hit", "cache hit", "served from the cache"},
    {Outcome::failed, "failed", "failed job", "failed"},
    {Outcome::cancelled, "cancelled", "cancelled job", "cancelled"},
    {Outcome::dry_run, "dry-run", "dry run", "only dry-run"},
}};

JobIndices with_outcome(const JobTable& jobs, std::span<const std::size_t> candidates,
                        Outcome outcome) {
  JobIndices result;
  std::ranges::copy_if(candidates, std::back_inserter(result),
                       [&](std::size_t job) { return jobs.outcome[job] == outcome; });
  return result;
}

// A cache hit's slot time is blank in BigQuery's own exports, and a file may lack either meter.
bool used_nothing(const JobTable& jobs, std::size_t job) {
  const SlotTime slot_time = jobs.slot_time[job];
  const Bytes billed = jobs.billed[job];
  return (known(slot_time) || known(billed)) && !(slot_time > SlotTime(0)) && !(billed > Bytes(0));
}

}  // namespace

JobIndices measurements_among(const JobTable& jobs, std::span<const std::size_t> candidates) {
  JobIndices runs = with_outcome(jobs, candidates, Outcome::succeeded);
  if (runs.empty()) return with_outcome(jobs, candidates, Outcome::dry_run);
  // In a file that does not mark cache hits, they are the runs that used nothing when others did.
  const auto idle = [&](std::size_t job) { return used_nothing(jobs, job); };
  if (!jobs.marks_cache_hits && !std::ranges::all_of(runs, idle)) std::erase_if(runs, idle);
  return runs;
}

bool may_all_be_cached(const JobTable& jobs, const JobIndices& runs) {
  const auto idle = [&](std::size_t job) {
    return jobs.outcome[job] == Outcome::succeeded && used_nothing(jobs, job);
  };
  if (jobs.marks_cache_hits || !std::ranges::all_of(runs, idle)) return false;
  // A query that runs may bill nothing, but it does take slot time.
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    if (jobs.slot_time[job] > SlotTime(0)) return true;
  }
  return false;
}

std::string why_unmeasured(const JobTable& jobs, std::span<const std::size_t> candidates) {
  std::vector<std::string> parts;
  for (const Reason& reason : reasons) {
    const std::size_t count = with_outcome(jobs, candidates, reason.outcome).size();
    if (count > 0) parts.push_back(counted(count, reason.noun));
  }
  return listed(parts);
}

RunAccount account_for(const JobTable& jobs, std::span<const std::size_t> chosen,
                       std::span<const std::size_t> runs, InputAccount::LeftOut others) {
  enum class Use : std::uint8_t { not_chosen, no_measurement, run };
  std::vector<Use> uses(jobs.size(), Use::not_chosen);
  for (const std::size_t job : chosen) uses[job] = Use::no_measurement;
  for (const std::size_t job : runs) uses[job] = Use::run;

  RunAccount account{jobs.account, static_cast<std::size_t>(std::ranges::count(uses, Use::run))};
  for (const Reason& reason : reasons) {
    std::size_t count = 0;
    for (std::size_t job = 0; job < jobs.size(); ++job) {
      if (uses[job] == Use::no_measurement && jobs.outcome[job] == reason.outcome) ++count;
    }
    if (count > 0) account.input.left_out.push_back({reason.id, reason.reason, count});
  }
  others.count = static_cast<std::size_t>(std::ranges::count(uses, Use::not_chosen));
  if (others.count > 0) account.input.left_out.push_back(others);
  return account;
}

}  // namespace bqworth
