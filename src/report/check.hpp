// A gate's verdict on one condition. The exit code follows from a report's checks.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/note.hpp"

namespace bqworth {

struct Check {
  enum class Outcome : std::uint8_t { passed, failed, unjudged };

  std::string group;  // the condition: "--fail-above 10%"
  std::string name;   // what it was held against: "on-demand"
  Outcome outcome = Outcome::unjudged;
  std::string message;       // whole sentences
  bool in_findings = false;  // they say the same, and no gate was asked for
};

// One failure fails the gate, whatever else cannot be judged.
Check::Outcome outcome_of(const std::vector<Check>& checks);

// Turns each pass into "cannot be judged" if one of `notes` doubts the input.
void withhold_passes(std::vector<Check>& checks, const Notes& notes);

std::string_view name_of(Check::Outcome outcome);

}  // namespace bqworth
