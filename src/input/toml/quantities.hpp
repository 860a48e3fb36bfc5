// Reads settings as quantities with units and spreads.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "core/currency.hpp"
#include "input/toml/measures.hpp"
#include "input/toml/setting.hpp"
#include "stats/assumption.hpp"

namespace bqworth {

// In base units, and truncated to the measure's valid range.
Distribution distribution_of(const Setting& setting, const MeasureRules& measure,
                             const Currency& currency = {});

// For a quantity that cannot be uncertain.
template <class Q>
Q exact_quantity(const Setting& setting, const Measure<Q>& measure) {
  const Distribution distribution = distribution_of(setting, measure);
  if (!distribution.is_exact()) setting.refuse("is a range", "Give one value");
  return Q(distribution.mean());
}

std::size_t whole_number(const Setting& setting, std::size_t least, std::size_t most);

// Reads the quantities of one file, whose [inputs] any of them may name.
class Quantities {
 public:
  explicit Quantities(Currency currency, const Setting* inputs = nullptr);

  // Leaves `target` as it is if the table has no such key. `path` is the table's key path.
  template <class Q>
  void read(Assumption<Q>& target, const Setting& table, std::string_view path,
            std::string_view key, const Measure<Q>& measure) {
    const Setting* setting = table.find(key);
    if (setting == nullptr) return;
    const Setting& source = resolved(*setting, measure);
    target = {path_of(source, &source == setting ? path : "inputs"),
              distribution_of(source, measure, currency_), source.text};
    record({target.path, target.typed, source.origin, Q::dimension, target.distribution});
  }

  // The input that the setting names, or else the setting itself.
  const Setting& source_of(const Setting& setting) const;
  std::vector<std::string> unused_inputs() const;
  // All that has been read, each key path once.
  const std::vector<GivenFigure>& figures() const { return figures_; }

 private:
  const Setting& resolved(const Setting& setting, const MeasureRules& measure);
  void record(GivenFigure figure);
  static std::string path_of(const Setting& setting, std::string_view table_path);

  Currency currency_;
  const Setting* inputs_;
  std::set<const Setting*> used_;
  std::set<std::string> recorded_;
  std::vector<GivenFigure> figures_;
};

}  // namespace bqworth
