#include "analysis/runs/sample_notes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace bqworth {
namespace {

constexpr std::size_t enough_runs = 6;
constexpr std::size_t most_named = 5;

// The scenarios under which a note doubts the input that a cost rests on.
enum class DoubtUnder : std::uint8_t { none, on_demand, capacity, any };

struct SampleNote {
  const char* id;
  bool (*applies)(const Sample&);
  const char* text;  // {} stands for the samples
  DoubtUnder doubt = DoubtUnder::none;

  bool doubts(const Scenario& scenario) const {
    return doubt == DoubtUnder::any ||
           doubt == (scenario.on_demand() ? DoubtUnder::on_demand : DoubtUnder::capacity);
  }
};

template <class Q>
bool partly_missing(const Sample& sample, const MeterSummary<Q>& meter) {
  return meter.runs > 0 && meter.runs < sample.runs - sample.runs_outside_shared_passes;
}

bool seen_once(const Sample& sample) { return sample.slot_time_seen_once(); }

constexpr std::array<SampleNote, 10> all_sample_notes{{
    {"maybe-cached", [](const Sample& s) { return s.may_be_cached; },
     "No run of {} used slots or billed bytes, so they may all be cache hits. Run them with the "
     "cache off, or export cache_hit.",
     DoubtUnder::any},
    {"one-run", seen_once,
     "Only one run of {}. Billed bytes count as exact, but slot time from one run has no band and "
     "gives no sure verdict. Run each query six times or more."},
    {"few-runs",
     [](const Sample& s) { return !seen_once(s) && s.slot_time.runs > 1 && s.runs < enough_runs; },
     "Few runs of {}. Below six runs the bands are wide and rough; run more."},
    {"negative-fit",
     [](const Sample& s) {
       const LineFit& line = s.slot_time.line;
       return line.slope.mean < 0 || line.intercept() < 0;
     },
     "The line fitted to the slot time of {} has a negative part, so it holds only near the "
     "values that were measured."},
    {"spikes", [](const Sample& s) { return s.slot_time.spike && s.runs <= most_benchmark_runs; },
     "Slot time spikes in {}: a run took over 2.5 times the median. Spikes are billed, so they "
     "stay in the mean, but they make the band less sure than it says. Run more."},
    {"missing-slot-time", [](const Sample& s) { return partly_missing(s, s.slot_time); },
     "Some runs of {} show no slot time. The mean is that of the others.", DoubtUnder::capacity},
    {"missing-bytes", [](const Sample& s) { return partly_missing(s, s.billed); },
     "Some runs of {} show no billed bytes. The mean is that of the others.",
     DoubtUnder::on_demand},
    {"dry-run", [](const Sample& s) { return s.dry_run; },
     "Only dry runs of {}: billed bytes are an estimate, and slot time is unknown."},
    {"paired-passes", [](const Sample& s) { return s.shared_passes > 1; },
     "Compared within shared passes: {}. Each pass weighs the same, and the bands leave out how "
     "much busier one pass was than another."},
    {"unshared-passes", [](const Sample& s) { return s.runs_outside_shared_passes > 0; },
     "Some runs of {} are in passes that the other variants missed, and are left out."},
}};

}  // namespace

Notes sample_notes(const std::vector<LabelledSample>& samples,
                   std::span<const Scenario> scenarios) {
  Notes notes;
  for (const SampleNote& note : all_sample_notes) {
    std::vector<std::string> labels;
    for (const auto& [label, sample] : samples) {
      if (note.applies(*sample)) labels.push_back(label);
    }
    if (labels.empty()) continue;
    const bool doubt = std::ranges::any_of(
        scenarios, [&](const Scenario& scenario) { return note.doubts(scenario); });
    notes.push_back({note.id,
                     fmt::format(fmt::runtime(note.text), listed(labels, "and", most_named)),
                     doubt ? Note::Kind::doubt : Note::Kind::remark});
  }
  return notes;
}

}  // namespace bqworth
