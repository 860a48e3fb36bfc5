#include "input/toml/override.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "input/toml/nesting.hpp"

namespace bqworth {
namespace {

void set_origin(Setting& setting, const Origin& origin) {
  setting.origin = origin;
  for (Setting& child : setting.children) set_origin(child, origin);
}

// Names may hold dots, so the longest that fits is taken.
void apply_to_item(const Override& change, Setting& list) {
  std::vector<std::string> steps;
  std::optional<Override> rest;
  Setting* chosen = nullptr;
  for (Setting& item : list.children) {
    steps.push_back(item_step(item, steps.size()));
    for (const std::string& step : {steps.back(), std::to_string(steps.size())}) {
      const std::optional<Override> inside = change.under(step);
      if (!inside || (rest && rest->path.size() <= inside->path.size())) continue;
      rest = inside;
      chosen = &item;
    }
  }
  if (rest) return rest->apply_to(*chosen);
  if (list.children.size() == 1 && list.key != "option") return change.apply_to(list.children[0]);
  const std::string_view step = change.first_key();
  const bool whole_item = std::ranges::find(steps, change.path) != steps.end();
  throw InputError(change.value.origin,
                   whole_item ? fmt::format("{} is a whole {}", in_quotes(change.path), list.key)
                              : fmt::format("there is no {} {}", list.key, in_quotes(step)),
                   whole_item ? "Add the key to set in it" : suggestion(step, steps));
}

}  // namespace

std::string item_step(const Setting& item, std::size_t index) {
  const Setting* name = item.find("name");
  return name != nullptr ? std::string(trimmed(name->text)) : std::to_string(index + 1);
}

Override Override::parse(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos || trimmed(text.substr(0, equals)).empty()) {
    throw InputError({"--set"}, fmt::format("{} is not KEY=VALUE", in_quotes(text)),
                     "Write it like --set 'workload.queries=2000 / month'");
  }
  Override result{std::string(trimmed(text.substr(0, equals))), {}};
  const Origin origin{"--set " + result.path};
  const std::string value(trimmed(text.substr(equals + 1)));
  if (value.find_first_of("{[\"'") == 0) {
    result.value = parse_toml("value = " + value, origin.source).children.front();
  } else {
    result.value = {Setting::Kind::value, "", value, {}, {}};
  }
  set_origin(result.value, origin);
  result.value.key = result.path.substr(result.path.rfind('.') + 1);
  return result;
}

std::optional<Override> Override::under(std::string_view head) const {
  if (path.size() <= head.size() || !path.starts_with(head) || path[head.size()] != '.') {
    return std::nullopt;
  }
  return Override{path.substr(head.size() + 1), value};
}

std::string_view Override::first_key() const {
  return std::string_view(path).substr(0, path.find('.'));
}

void Override::apply_to(Setting& root) const {
  const std::string option = value.origin.source.substr(0, value.origin.source.find(' '));
  require_shallow_key(path, {option});
  if (root.kind == Setting::Kind::list) return apply_to_item(*this, root);
  if (root.kind == Setting::Kind::value) {
    throw InputError(value.origin, fmt::format("{} is one value, with no key {}", root.key, path),
                     fmt::format("End the key at {}", root.key));
  }
  const std::string key(first_key());
  const std::optional<Override> rest = under(key);
  if (!rest) {
    Setting& placed = root.put({Setting::Kind::table, key, "", {}, {}}) = value;
    placed.key = key;
    if (placed.kind != Setting::Kind::list) return;
    for (Setting& item : placed.children) item.key = key;
    return;
  }
  const auto found = std::ranges::find(root.children, key, &Setting::key);
  rest->apply_to(found != root.children.end()
                     ? *found
                     : root.put({Setting::Kind::table, key, "", value.origin, {}}));
}

}  // namespace bqworth
