// The grammar of a typed quantity: "854 MiB", "600 to 1500 / month", "pert(1, 2, 4) days".
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "input/toml/setting.hpp"

namespace bqworth {

struct Spelling {
  enum class Shape : std::uint8_t { single, range, uniform, normal, triangular, pert };

  struct Term {
    double number = 0;
    std::string unit;      // in lower case; a term without one has that of the last
    double multiple = 1;   // of a k or M after it, already in `number`
    std::string currency;  // the ISO code, if it has a symbol or a code
  };

  Shape shape = Shape::single;
  std::vector<Term> terms;
};

// `example` is shown when the text is not a quantity at all.
Spelling spelling_of(const Setting& setting, std::string_view example, bool money);

}  // namespace bqworth
