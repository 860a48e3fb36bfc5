#include "input/scenario/load_scenarios.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "input/builtin.hpp"
#include "input/paths.hpp"
#include "input/scenario/scenario_keys.hpp"
#include "input/text_file.hpp"

namespace bqworth {
namespace {

constexpr int deepest_extension = 16;

Setting text_setting(std::string key, std::string text, Origin origin) {
  return {Setting::Kind::value, std::move(key), std::move(text), std::move(origin), {}};
}

const BuiltinFile* builtin_named(std::string_view text) {
  std::string name = lower_case(trimmed(text));
  std::ranges::replace_if(
      name, [](char letter) { return letter == '_' || letter == ' '; }, '-');
  const auto files = builtin_scenarios();
  const auto found = std::ranges::find(files, name, &BuiltinFile::name);
  return found == files.end() ? nullptr : &*found;
}

Setting read_one(const Setting& reference) {
  if (const BuiltinFile* builtin = builtin_named(reference.value())) {
    return parse_toml(builtin->text, std::string(builtin_source));
  }
  if (reference.text.find_first_of("./") == std::string::npos) {
    throw InputError(reference.origin,
                     fmt::format("there is no scenario {}", in_quotes(reference.text)),
                     suggestion(reference.text, builtin_scenario_names()));
  }
  const std::string path = path_named_by(reference);
  Setting file = parse_toml(read_text_file(path, reference.origin), path);
  file.allow_only(scenario_keys(), "a scenario");
  if (file.children.empty()) file.required("extends", "\"enterprise\"");
  if (file.find("name") == nullptr) file.put(text_setting("name", stem_of(path), file.origin));
  if (file.find("extends") != nullptr) return file;

  const Setting* edition = file.find("edition");
  if (edition == nullptr &&
      (file.find("price_per_slot_hour") != nullptr || file.find("overhead") != nullptr)) {
    file.required("extends", "\"enterprise\"");
  }
  file.put(text_setting("extends", edition != nullptr ? edition->value() : "on-demand",
                        edition != nullptr ? edition->origin : file.origin));
  return file;
}

void merge_into(Setting& parent, const Setting& child) {
  for (const Setting& setting : child.children) {
    const Setting* inherited = parent.find(setting.key);
    Setting merged = setting;
    if (inherited != nullptr && setting.kind == Setting::Kind::table &&
        inherited->kind == Setting::Kind::table) {
      merge_into(merged = *inherited, setting);
    }
    parent.put(std::move(merged));
  }
}

// An inherited price or exchange rate would silently change its currency.
void check_currency_change(const Setting& parent, const Setting& child) {
  const Setting* currency = child.find("currency");
  const Setting* before = parent.find("currency");
  if (currency == nullptr ||
      lower_case(currency->value()) == (before != nullptr ? lower_case(before->value()) : "usd")) {
    return;
  }
  for (const char* key : {"price_per_tib", "price_per_slot_hour", "storage", "exchange_rate"}) {
    if (parent.find(key) == nullptr || child.find(key) != nullptr) continue;
    currency->refuse(fmt::format("differs from that of the {} that it inherits", key),
                     fmt::format("Give {} in this file too", key));
  }
}

Setting with_ancestors(const Setting& reference, int depth = 0) {
  if (depth > deepest_extension) reference.refuse("goes in a circle", "Extend a built-in scenario");
  Setting file = read_one(reference);
  const Setting* extends = file.find("extends");
  if (extends == nullptr) return file;
  Setting merged = with_ancestors(*extends, depth + 1);
  check_currency_change(merged, file);
  merged.put(text_setting("description", "", file.origin));
  merge_into(merged, file);
  merged.origin = file.origin;
  return merged;
}

void apply(const Override& change, std::vector<Setting>& scenarios) {
  std::vector<std::string> names;
  bool applied = false;
  for (Setting& settings : scenarios) {
    names.push_back(settings.find("name")->value());
    const auto own = change.under("scenario." + names.back());
    if (!own && (change.first_key() == "scenario" || !key_applies(change.first_key(), settings))) {
      continue;
    }
    if (own && own->path == "extends") {
      own->value.refuse("cannot be set here", "Choose the scenario with --scenario");
    }
    own.value_or(change).apply_to(settings);
    applied = true;
  }
  if (applied) return;
  if (const auto named = change.under("scenario")) {
    throw InputError(change.value.origin,
                     fmt::format("no scenario in use is named {}", in_quotes(named->first_key())),
                     fmt::format("Write scenario.NAME.KEY, with NAME {}", listed(names, "or")));
  }
  throw InputError(change.value.origin,
                   fmt::format("{} has no effect on {}", change.path, listed(names, "or")),
                   "Remove it, or add a scenario that uses it with --scenario");
}

}  // namespace

bool concerns_scenarios(const Override& change) {
  const std::string_view key = change.first_key();
  if (key == "name" || key == "description" || key == "extends") return false;
  return key == "scenario" || std::ranges::count(scenario_keys(), key) > 0;
}

std::vector<std::string> builtin_scenario_names() {
  std::vector<std::string> names;
  for (const BuiltinFile& file : builtin_scenarios()) names.emplace_back(file.name);
  return names;
}

std::vector<Scenario> load_scenarios(const ScenarioRequest& request) {
  std::vector<Setting> references = request.asked_for;
  if (references.empty()) {
    for (const std::string& name : request.defaults)
      references.push_back(text_setting("", name, {}));
  }
  std::vector<Setting> files;
  files.reserve(references.size());
  for (const Setting& reference : references) files.push_back(with_ancestors(reference));
  for (const Override& change : request.overrides) apply(change, files);

  std::vector<Scenario> scenarios;
  for (std::size_t i = 0; i < files.size(); ++i) {
    Scenario scenario = scenario_of(files[i]);
    scenario.origin =
        files[i].origin.source == builtin_source ? references[i].origin : files[i].origin;
    scenario.asked_for = !request.asked_for.empty();
    if (!request.region.empty()) scenario.region = location_named(request.region);
    if (scenario.region.empty()) scenario.region = location_named(request.fallback_region);
    if (std::ranges::count(scenarios, scenario.name, &Scenario::name) > 0) {
      throw InputError(scenario.origin,
                       fmt::format("two scenarios are named {}", in_quotes(scenario.name)),
                       "Give each its own name, and ask for it once");
    }
    scenarios.push_back(std::move(scenario));
  }
  return scenarios;
}

}  // namespace bqworth
