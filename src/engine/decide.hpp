// The question of `decide`: which option of a model pays?
#pragma once

#include "analysis/decide/decide.hpp"
#include "engine/request_parts.hpp"

namespace bqworth {

struct DecideRequest {
  std::string model_path;
  ScenarioRequest scenarios;             // if it asks for none, those that the model names
  std::vector<Override> overrides = {};  // of the model's keys
  JobChoice jobs = {};                   // narrows the model's measurements; its paths are not used
  Grouping grouping = {};                // each key here replaces the model's
  Sampling sampling = {};
  std::vector<Setting> sweeps = {};             // KEY=FROM..TO[:STEPS]
  std::optional<Setting> required_chance = {};  // that a proposal saves, which makes it a gate
  DecideParts parts = {};
};

DecideResult answer(const DecideRequest& request, Sources& sources);

}  // namespace bqworth
