// A gate's verdict on one condition. The exit code follows from a result's checks.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "core/note.hpp"

namespace bqworth {

enum class GateOutcome : std::uint8_t { passed, failed, unjudged };

// Each gate's check adds its own reason to this.
struct GateCheck {
  GateOutcome outcome = GateOutcome::unjudged;
  std::optional<Note> doubt = {};  // that kept it from passing

  // No check passes on input that one of `notes` doubts.
  void withhold_pass(const Notes& notes) {
    const auto found = std::ranges::find(notes, Note::Kind::doubt, &Note::kind);
    if (outcome != GateOutcome::passed || found == notes.end()) return;
    outcome = GateOutcome::unjudged;
    doubt = *found;
  }
};

// One failure fails the gate, whatever else cannot be judged.
GateOutcome outcome_of(const auto& checks) {
  for (const GateOutcome outcome : {GateOutcome::failed, GateOutcome::unjudged}) {
    if (std::ranges::any_of(checks, [&](const auto& check) { return check.outcome == outcome; }))
      return outcome;
  }
  return GateOutcome::passed;
}

}  // namespace bqworth
