// The only file that compiles toml++.
#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "core/text.hpp"
#include "input/toml/nesting.hpp"
#include "input/toml/setting.hpp"

namespace bqworth {
namespace {

std::string text_of(const toml::node& node) {
  if (const auto* string = node.as_string()) return string->get();
  if (const auto* integer = node.as_integer()) return std::to_string(integer->get());
  if (const auto* real = node.as_floating_point()) return fmt::format("{}", real->get());
  std::ostringstream text;
  text << toml::toml_formatter(node);
  return text.str();
}

Setting setting_of(const toml::node& node, std::string_view key, const std::string& source,
                   Setting::Written written) {
  Setting setting{
      Setting::Kind::value, std::string(key), "", {source, node.source().begin.line}, {}, written};
  if (const toml::table* table = node.as_table()) {
    setting.kind = Setting::Kind::table;
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [name, child] : *table) entries.emplace_back(&name, &child);
    std::ranges::sort(entries, [](const auto& a, const auto& b) {
      return a.first->source().begin < b.first->source().begin;
    });
    for (const auto& [name, child] : entries) {
      setting.children.push_back(setting_of(*child, name->str(), source, written));
    }
  } else if (const toml::array* array = node.as_array()) {
    setting.kind = Setting::Kind::list;
    for (const toml::node& child : *array)
      setting.children.push_back(setting_of(child, key, source, written));
  } else {
    setting.text = text_of(node);
  }
  return setting;
}

std::string_view line_of(std::string_view text, std::size_t number) {
  for (; number > 1 && text.find('\n') != std::string_view::npos; --number) {
    text.remove_prefix(text.find('\n') + 1);
  }
  return trimmed(text.substr(0, text.find('\n')));
}

std::string_view likely_fix(std::string_view line, std::string_view problem) {
  const auto has = [](std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
  };
  if (has(problem, "redefine")) return "Give each key once, and start each option with [[option]]";
  if (has(line, "\r")) return "Its lines end in CR alone: save it with LF or CRLF line ends";
  if (line.starts_with("```")) return "Remove the Markdown fences around the text";
  if (has(line, "“") || has(line, "”") || has(line, "‘")) return "Use straight quotes (\")";
  if (has(line, "\u00A0")) return "Replace the no-break space with a plain one";
  if (has(line, "\\")) return "Write a path with / or in single quotes";
  if (has(line, "{") && !has(line, "}")) return "Keep { ... } on one line";
  if (!has(line, "=") && !line.starts_with('[')) return "Write KEY = VALUE, or # before a comment";
  return "Put text, and a number with its unit, in double quotes: billed = \"854 MiB\"";
}

}  // namespace

Setting parse_toml(std::string_view text, const std::string& source, Setting::Written written) {
  require_shallow_toml(text, source);
  try {
    Setting root = setting_of(toml::parse(text), "", source, written);
    root.origin.line = 0;
    return root;
  } catch (const toml::parse_error& error) {
    const std::size_t number = error.source().begin.line;
    const std::string_view line = line_of(text, number);
    std::string_view problem = error.description();
    if (problem.starts_with("Error while parsing")) problem.remove_prefix(problem.find(": ") + 2);
    throw InputError({source, number},
                     fmt::format("{} is not valid TOML ({})", in_quotes(line), problem),
                     likely_fix(line, problem));
  }
}

}  // namespace bqworth
