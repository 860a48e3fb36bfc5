// What to do about a model under one scenario, and whether a proposal passes the gate.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/gate.hpp"
#include "core/units.hpp"

namespace bqworth {

struct DecideResult;
struct ScenarioResult;

struct DecideVerdict {
  enum class Action : std::uint8_t { change, keep, unclear, not_known };
  // From `tie` on, a reason is about the front runner against today's state.
  enum class Reason : std::uint8_t {
    unpriced,
    figure_missing,  // some option's cost is not known, so none can be called best
    no_alternative,  // every proposal is ruled out
    tie,
    brief_volume,  // the saving has no band, as the volume is measured from under a week
    too_few_runs,  // the saving has no band
    unsafe,
    doubted,  // it seems to save, but a note doubts the evidence
    saves,    // over the whole band
    loses,
    probably_saves,
    probably_loses,
    gamble,  // it saves on average, but more likely than not it loses
    toss_up,
  };

  Reason reason = Reason::unpriced;
  Action action = Action::not_known;
  std::optional<std::size_t> option = {};  // the one advised, or leant to if it is unclear
  double confidence = unknown;     // the chance that the advice is right; unknown if all is exact
  std::optional<Note> doubt = {};  // for the reason `doubted`
};

// `notes` are those on the evidence that the scenario's costs rest on.
DecideVerdict verdict_on(const ScenarioResult& result, const Notes& notes, bool volume_is_brief);

// Whether one proposal is likely enough to save under one scenario.
struct SavingCheck : GateCheck {
  enum class Reason : std::uint8_t {
    other_rows,
    unavailable,
    unsafe,
    brief_volume,
    figure_missing,
    single_run,
    too_unlikely,
    likely_enough,
  };

  Reason reason = Reason::figure_missing;
};

// One and the same proposal must pass under every scenario. The one that comes nearest is shown.
struct SavingGate {
  Ratio required;
  std::size_t option = 0;
  std::vector<SavingCheck> checks;  // by scenario
};

SavingGate saving_gate(const DecideResult& result, Ratio required);

}  // namespace bqworth
