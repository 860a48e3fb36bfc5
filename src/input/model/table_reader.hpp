// One table of a model file, with its key path.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "core/text.hpp"
#include "input/toml/quantities.hpp"

namespace bqworth {

using Keys = std::vector<std::string>;

struct TableReader {
  const Setting& table;
  std::string path;
  Quantities& quantities;

  bool has(std::string_view key) const { return table.find(key) != nullptr; }
  bool has_any(const Keys& keys) const {
    return std::ranges::any_of(keys, [this](const std::string& key) { return has(key); });
  }

  template <class Q>
  void read(Assumption<Q>& target, std::string_view key, const Measure<Q>& measure) const {
    quantities.read(target, table, path, key, measure);
  }

  // `fallback` if the key is absent.
  template <class Q>
  Assumption<Q> figure(std::string_view key, const Measure<Q>& measure,
                       double fallback = unknown) const {
    Assumption<Q> result = Assumption<Q>::exactly(Q(fallback));
    read(result, key, measure);
    return result;
  }

  // Empty if the key is absent.
  std::string name(std::string_view key) const {
    const Setting* setting = table.find(key);
    if (setting == nullptr) return "";
    if (trimmed(setting->value()).empty()) setting->refuse("is empty", "Give its name");
    return std::string(trimmed(setting->text));
  }

  bool flag(std::string_view key) const { return has(key) && table.find(key)->flag(); }

  // Refuses `key` beside any of `others`.
  void exclude(std::string_view key, const Keys& others) const {
    for (const std::string& other : others) {
      if (has(key) && has(other))
        table.find(key)->refuse("cannot stand beside " + other, "Keep one of the two");
    }
  }
};

}  // namespace bqworth
