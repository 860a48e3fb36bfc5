// A gate's check in words.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/gate.hpp"

namespace bqworth {

struct Check {
  using Outcome = GateOutcome;

  std::string group;  // the condition: "--fail-above 10%"
  std::string name;   // what it was held against: "on-demand"
  Outcome outcome = Outcome::unjudged;
  std::string message;       // whole sentences
  bool in_findings = false;  // they say the same, and no gate was asked for
};

// `reason` is a clause on why the check came out as it did under that scenario.
Check worded(const GateCheck& check, std::string condition, const std::string& scenario,
             std::string_view reason);

std::string_view name_of(Check::Outcome outcome);

}  // namespace bqworth
