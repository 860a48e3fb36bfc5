#include "input/toml/setting.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace bqworth {

const Setting* Setting::find(std::string_view name) const {
  if (kind != Kind::table) return nullptr;
  const auto found = std::ranges::find(children, name, &Setting::key);
  return found == children.end() ? nullptr : &*found;
}

const Setting& Setting::required(std::string_view name, std::string_view example) const {
  if (const Setting* child = find(name)) return *child;
  throw InputError(origin, fmt::format("{} has no {}", key.empty() ? "the file" : key, name),
                   fmt::format("Add one, such as {} = {}", name, example));
}

Setting& Setting::put(Setting child) {
  const auto found = std::ranges::find(children, child.key, &Setting::key);
  return found == children.end() ? children.emplace_back(std::move(child))
                                 : *found = std::move(child);
}

void Setting::allow_only(const std::vector<std::string>& names, std::string_view what) const {
  if (kind != Kind::table) {
    refuse("is not a table", fmt::format("Write {} = {{ {} = ... }}", key, names.front()));
  }
  for (const Setting& child : children) {
    if (std::ranges::find(names, child.key) != names.end()) continue;
    throw InputError(child.origin, fmt::format("{} has no key {}", what, in_quotes(child.key)),
                     suggestion(child.key, names));
  }
}

void Setting::refuse_misplaced(const std::vector<std::string>& top_keys) const {
  for (const std::string& name : top_keys) {
    if (const Setting* misplaced = find(name)) {
      misplaced->refuse(fmt::format("stands under [{}]", key),
                        "Move it to the top of the file, above the first [heading]");
    }
  }
}

std::vector<const Setting*> Setting::items() const {
  if (kind != Kind::list) return {this};
  std::vector<const Setting*> result;
  result.reserve(children.size());
  for (const Setting& child : children) result.push_back(&child);
  return result;
}

const std::string& Setting::value() const {
  if (kind != Kind::value) {
    refuse(kind == Kind::list ? "is a list" : "is a table",
           "Give one value; a range is written \"A to B\"");
  }
  return text;
}

std::vector<std::string> Setting::values() const {
  std::vector<std::string> result;
  for (const Setting* item : items()) result.push_back(item->value());
  return result;
}

bool Setting::flag() const { return choice({"false", "true"}) == 1; }

std::size_t Setting::choice(const std::vector<std::string>& words) const {
  const auto found = std::ranges::find(words, lower_case(trimmed(value())));
  if (found == words.end()) refuse("is not known", "Use " + listed(words, "or"));
  return static_cast<std::size_t>(found - words.begin());
}

void Setting::refuse(std::string_view problem, std::string_view fix) const {
  const bool named_already = written == Written::as_option;
  const std::string shown = kind != Kind::value ? key
                            : named_already     ? in_quotes(text)
                                                : fmt::format("{} = {}", key, in_quotes(text));
  throw InputError(origin, fmt::format("{} {}", shown, problem), fix);
}

}  // namespace bqworth
