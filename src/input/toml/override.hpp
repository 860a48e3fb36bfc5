// --set KEY=VALUE: replaces a value of a model or scenario before the file is read.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "input/toml/setting.hpp"

namespace bqworth {

struct Override {
  std::string path;  // "option.wide table.refresh.every"
  Setting value;

  static Override parse(std::string_view text);

  // The override with `head` and its dot taken off the path, if the path starts so.
  std::optional<Override> under(std::string_view head) const;
  std::string_view first_key() const;
  // A list's item is named by its `name` or by its place, from 1. Missing tables are made.
  void apply_to(Setting& root) const;
};

// The step of a key path that names the list's item at `index`.
std::string item_step(const Setting& item, std::size_t index);

}  // namespace bqworth
