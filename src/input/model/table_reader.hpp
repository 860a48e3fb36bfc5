// One table of a model file, with its key path.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/decide/input_names.hpp"
#include "core/text.hpp"
#include "input/toml/quantities.hpp"

namespace bqworth {

using Keys = std::vector<std::string>;

inline std::string key_in_words(std::string_view key) {
  if (key == "every") return "interval";
  if (key == "slot_ms") return "slot time";
  if (key == "billed") return "bytes";
  if (key == "logical" || key == "physical") return std::string(key) + " size";
  std::string words(key);
  std::ranges::replace(words, '_', ' ');
  return words;
}

// The quantities that a model's tables have given so far, with their names for a sentence.
struct ModelQuantities : Quantities {
  using Quantities::Quantities;

  InputNames names;
};

struct TableReader {
  const Setting& table;
  std::string path;
  ModelQuantities& quantities;
  std::string subject = {};  // starts the name of each of its quantities: "wide table's refresh "

  bool has(std::string_view key) const { return table.find(key) != nullptr; }
  bool has_any(const Keys& keys) const {
    return std::ranges::any_of(keys, [this](const std::string& key) { return has(key); });
  }

  template <class Q>
  void read(Assumption<Q>& target, std::string_view key, const Measure<Q>& measure) const {
    const Setting* setting = table.find(key);
    if (setting == nullptr) return;
    quantities.read(target, table, path, key, measure);
    const Setting& source = quantities.source_of(*setting);
    quantities.names.try_emplace(
        target.path, &source == setting ? subject + key_in_words(key) : key_in_words(source.key));
  }

  // Gives the quantity under `key` another name than the usual one.
  void rename(const std::string& key, std::string words) const {
    quantities.names[path + "." + key] = std::move(words);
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
