#include "analysis/compare/soundness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/job_table.hpp"
#include "core/text.hpp"
#include "stats/order.hpp"
#include "stats/rank_test.hpp"

namespace bqworth {
namespace {

constexpr std::size_t most_checked = 1000;  // more runs are a history, not an experiment
constexpr double least_effect = 0.1;
// Six noisy runs often differ by 10% by chance, so an effect must also show in their ranks.
constexpr double significance = 0.02;

struct OrderedRun {
  std::size_t job;
  std::size_t variant;
  double relative;  // its slot time over its variant's median
};

// A comparison's runs in the order in which they were made.
struct Sequence {
  std::vector<OrderedRun> runs;
  std::vector<std::size_t> counts;  // by variant
  bool timed = true;
};

Sequence sequence_of(const JobTable& jobs, const ComparisonRuns& group) {
  Sequence sequence;
  for (const NamedRuns& variant : group.variants) {
    const double median = percentile(sorted_values(jobs.slot_time, variant.runs), 0.5);
    for (const std::size_t job : variant.runs) {
      sequence.runs.push_back({job, sequence.counts.size(),
                               median > 0 ? jobs.slot_time[job].count() / median : unknown});
      sequence.timed = sequence.timed && known(jobs.start[job].time_since_epoch().count());
    }
    sequence.counts.push_back(variant.runs.size());
  }
  std::ranges::sort(sequence.runs, {}, [&](const OrderedRun& run) {
    return std::pair(sequence.timed ? jobs.start[run.job] : Instant(), run.job);
  });
  return sequence;
}

// How much more slot time `second` took, if that is a real effect; else unknown.
double effect_between(Stratum stratum) {
  for (std::vector<double>* side : {&stratum.first, &stratum.second}) {
    std::erase_if(*side, [](double value) { return !known(value); });
    sort_runs(*side);
  }
  const double effect = percentile(stratum.second, 0.5) / percentile(stratum.first, 0.5) - 1;
  const bool large =
      std::isfinite(effect) && std::max(1 + effect, 1 / (1 + effect)) > 1 + least_effect;
  return large && rank_test({&stratum, 1}) < significance ? effect : unknown;
}

std::string by_how_much(double effect) {
  return known(effect)
             ? fmt::format("{:.0f}% {}", 100 * std::abs(effect), effect > 0 ? "more" : "less")
             : "";
}

// Each of the checks below describes what it found, or returns an empty text.
std::string in_blocks(const Sequence& sequence) {
  std::size_t blocks = 1;
  for (std::size_t i = 1; i < sequence.runs.size(); ++i) {
    if (sequence.runs[i].variant != sequence.runs[i - 1].variant) ++blocks;
  }
  const auto enough =
      std::ranges::count_if(sequence.counts, [](std::size_t runs) { return runs >= 3; });
  const bool blocked =
      enough > 1 && (blocks == sequence.counts.size() ||
                     5 * blocks <= std::ranges::min(sequence.counts) * sequence.counts.size());
  return !blocked         ? ""
         : sequence.timed ? "by their start times"
                          : "if the file is in running order";
}

// A round ends when a variant runs again.
std::string position_effect(const Sequence& sequence) {
  Stratum later_and_first;
  std::set<std::size_t> in_round;
  std::set<std::size_t> leaders;
  for (const OrderedRun& run : sequence.runs) {
    if (in_round.contains(run.variant)) in_round.clear();
    if (in_round.empty()) leaders.insert(run.variant);
    (in_round.empty() ? later_and_first.second : later_and_first.first).push_back(run.relative);
    in_round.insert(run.variant);
  }
  return leaders.size() > 1 ? by_how_much(effect_between(later_and_first)) : "";
}

std::string unequal_runs(const Sequence& sequence) {
  const auto [fewest, most] = std::ranges::minmax(sequence.counts);
  return fewest == most ? "" : fmt::format("from {} to {}", fewest, most);
}

std::string drift(const Sequence& sequence) {
  Stratum halves;
  std::vector<std::size_t> seen(sequence.counts.size());
  for (const OrderedRun& run : sequence.runs) {
    const bool early = 2 * ++seen[run.variant] <= sequence.counts[run.variant];
    (early ? halves.first : halves.second).push_back(run.relative);
  }
  return by_how_much(effect_between(halves));
}

struct SoundnessCheck {
  const char* id;
  std::string (*find)(const Sequence&);
  const char* text;
};

constexpr std::array<SoundnessCheck, 4> soundness_checks{{
    {"not-interleaved", in_blocks,
     "The variants were not interleaved ({}), so a busy spell can pass for a difference. Run them "
     "in turn."},
    {"position-effect", position_effect,
     "Position effect: the first run of a round took other slot time than the rest ({}). Start "
     "each round with a run that is not counted."},
    {"unequal-runs", unequal_runs,
     "The variants have unequal run counts ({}). Check that no kind of run was lost."},
    {"drift", drift,
     "Slot time drifted between the first and the second half of the runs ({}), so the means may "
     "not hold for long."},
}};

}  // namespace

Notes soundness_notes(const JobTable& jobs, const std::vector<ComparisonRuns>& comparisons) {
  std::array<std::vector<std::string>, soundness_checks.size()> found;
  for (const ComparisonRuns& group : comparisons) {
    if (std::ranges::all_of(group.variants, [](const NamedRuns& variant) {
          return variant.runs.size() > most_checked;
        }))
      continue;
    const Sequence sequence = sequence_of(jobs, group);
    for (std::size_t i = 0; i < soundness_checks.size(); ++i) {
      const std::string what = soundness_checks.at(i).find(sequence);
      if (!what.empty())
        found.at(i).push_back(comparisons.size() > 1 ? fmt::format("{}: {}", group.comparison, what)
                                                     : what);
    }
  }
  Notes notes;
  for (std::size_t i = 0; i < soundness_checks.size(); ++i) {
    if (found.at(i).empty()) continue;
    notes.push_back(
        {soundness_checks.at(i).id,
         fmt::format(fmt::runtime(soundness_checks.at(i).text), listed(found.at(i), "and", 3))});
  }
  return notes;
}

}  // namespace bqworth
