// Reads a model file. Its scenarios come first, as they decide the currency of its costs.
#pragma once

#include <string>
#include <vector>

#include "analysis/decide/model.hpp"
#include "input/sources.hpp"
#include "input/toml/override.hpp"
#include "pricing/scenario.hpp"

namespace bqworth {

class ModelFile {
 public:
  ModelFile(const std::string& path, Sources& sources);

  ModelFile with(const std::vector<Override>& overrides) const;

  std::vector<Setting> scenarios() const;
  std::string region() const;
  std::vector<std::string> measurements(
      const Sources& sources) const;         // paths that can be opened from here
  std::vector<std::string> columns() const;  // as typed after --column
  Model model(const std::vector<Scenario>& scenarios) const;

 private:
  Setting root_;
  bool measured_in_file_;
};

}  // namespace bqworth
