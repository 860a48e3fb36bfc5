#include "input/scenario/load_scenarios.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "core/text.hpp"
#include "input/builtin.hpp"
#include "input/paths.hpp"
#include "input/scenario/price_keys.hpp"
#include "input/scenario/scenario_keys.hpp"
#include "input/sources.hpp"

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

Setting read_scenario_file(const Setting& reference, Sources& sources) {
  if (const BuiltinFile* builtin = builtin_named(reference.value())) {
    return parse_toml(builtin->text, "built-in scenario", Setting::Written::built_in);
  }
  if (reference.text.find_first_of("./") == std::string::npos) {
    throw InputError(reference.origin,
                     fmt::format("there is no scenario {}", in_quotes(reference.text)),
                     suggestion(reference.text, builtin_scenario_names()));
  }
  const std::string path = path_named_by(reference);
  Setting file = parse_toml(sources.text(path, reference.origin), path);
  file.allow_only(scenario_keys(), "a scenario");
  normalise_location_names(file);
  if (file.children.empty()) file.required("extends", "\"enterprise\"");
  if (file.find("name") == nullptr) file.put(text_setting("name", stem_of(path), file.origin));
  if (file.find("extends") != nullptr) return file;

  const Setting* edition = file.find("edition");
  if (edition == nullptr &&
      (std::ranges::any_of(written_prices(file), &WrittenPrice::is_slot_price) ||
       file.find("overhead") != nullptr)) {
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
  const auto refuse_inherited = [&](const std::string& key) {
    currency->refuse(fmt::format("differs from that of the {} that it inherits", key),
                     fmt::format("Give {} in this file too", key));
  };
  const std::vector<WrittenPrice> own = written_prices(child);
  for (const WrittenPrice& price : written_prices(parent)) {
    if (std::ranges::count(own, price.path(), &WrittenPrice::path) == 0)
      refuse_inherited(price.path());
  }
  if (parent.find("exchange_rate") != nullptr && child.find("exchange_rate") == nullptr)
    refuse_inherited("exchange_rate");
}

Setting with_ancestors(const Setting& reference, Sources& sources, int depth = 0) {
  if (depth > deepest_extension) reference.refuse("goes in a circle", "Extend a built-in scenario");
  Setting file = read_scenario_file(reference, sources);
  const Setting* extends = file.find("extends");
  if (extends == nullptr) return file;
  Setting merged = with_ancestors(*extends, sources, depth + 1);
  check_currency_change(merged, file);
  merged.put(text_setting("description", "", file.origin));
  merge_into(merged, file);
  merged.origin = file.origin;
  merged.written = file.written;
  return merged;
}

// The override as a scenario file with that one key.
Setting as_settings(const Override& change) {
  Setting settings;
  change.apply_to(settings);
  normalise_location_names(settings);
  return settings;
}

// The path of `change` starts at a key of the scenario, not at "scenario.NAME".
void set_key(const Override& change, Setting& settings) {
  if (change.first_key() == "location") return merge_into(settings, as_settings(change));
  change.apply_to(settings);
}

bool has_effect_on(const Override& change, const Setting& settings) {
  if (!is_price_key(change.first_key())) return key_applies(change.first_key(), settings);
  const Setting written = as_settings(change);
  return std::ranges::any_of(written_prices(written), [&](const WrittenPrice& price) {
    return price.applies_to(edition_of(settings));
  });
}

bool gives_slot_price(const Override& change) {
  if (!is_price_key(change.first_key())) return false;
  const Setting written = as_settings(change);
  return std::ranges::any_of(written_prices(written), &WrittenPrice::is_slot_price);
}

// The name of the first scenario of each edition with slots.
std::map<Rate, std::string> slot_editions(const std::vector<Setting>& scenarios) {
  std::map<Rate, std::string> names;
  for (const Setting& settings : scenarios)
    names.emplace(edition_of(settings), settings.find("name")->value());
  names.erase(Rate::on_demand);
  return names;
}

void require_one_edition(const Override& change, const std::vector<Setting>& scenarios) {
  const std::map<Rate, std::string> editions = slot_editions(scenarios);
  if (editions.size() < 2) return;
  const auto enterprise = editions.find(Rate::enterprise);
  change.value.refuse(
      "would be the price of every edition",
      fmt::format("Write scenario.{}.{}, or choose one edition with --scenario",
                  (enterprise != editions.end() ? enterprise : editions.begin())->second,
                  change.path));
}

void apply(const Override& change, std::vector<Setting>& scenarios) {
  if (gives_slot_price(change)) require_one_edition(change, scenarios);
  std::vector<std::string> names;
  bool applied = false;
  for (Setting& settings : scenarios) {
    names.push_back(settings.find("name")->value());
    const auto own = change.under("scenario." + names.back());
    if (!own && (change.first_key() == "scenario" || !has_effect_on(change, settings))) continue;
    if (own && own->path == "extends") {
      own->value.refuse("cannot be set here", "Choose the scenario with --scenario");
    }
    set_key(own.value_or(change), settings);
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

Scenario requested_scenario(const Setting& settings, const Setting& reference,
                            const ScenarioRequest& request, const Sources& sources) {
  Scenario scenario = scenario_of(settings);
  if (!scenario.history_path.empty()) existing_path_named_by(*settings.find("history"), sources);
  scenario.origin = settings.is_built_in() ? reference.origin : settings.origin;
  if (!request.region.empty()) scenario.region = location_named(request.region);
  if (scenario.region.empty()) scenario.region = location_named(request.fallback_region);
  return scenario;
}

// The override without "scenario.NAME", if it gives a price of the edition that `peers` are on.
std::optional<Override> as_own_price(const Override& change,
                                     const std::vector<const Scenario*>& peers) {
  std::optional<Override> bare;
  if (change.first_key() != "scenario") bare = change;
  for (const Scenario* peer : peers) {
    if (!bare) bare = change.under("scenario." + peer->name);
  }
  if (!bare) return std::nullopt;
  const std::string_view key = bare->first_key();
  if (key == "discount" || key == "currency" || key == "exchange_rate") return bare;
  // With no scenario of this edition in use, a slot price must have been meant for another.
  if (!is_price_key(key) || (peers.empty() && gives_slot_price(*bare))) return std::nullopt;
  return bare;
}

// A range that two scenarios have from one place is one uncertain figure, so they draw it together.
void draw_together(Scenario& held, const Scenario& peer) {
  const auto adopt = [&](auto& own) {
    const auto figure = std::ranges::find(held.figures, own.path, &GivenFigure::path);
    if (figure == held.figures.end()) return;
    const std::string path = peer.path_of(own.path.substr(held.path_of("").size()));
    const auto twin = std::ranges::find(peer.figures, path, &GivenFigure::path);
    if (twin != peer.figures.end() && twin->origin.text() == figure->origin.text()) own.path = path;
  };
  for (auto& [rate, price] : held.own_prices) adopt(price);
  for (auto& [place, price] : held.location_prices) adopt(price);
  adopt(held.discount);
  adopt(held.exchange_rate);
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

std::vector<Scenario> load_scenarios(const ScenarioRequest& request, Sources& sources) {
  std::vector<Setting> references = request.asked_for;
  if (references.empty()) {
    for (const std::string& name : request.defaults)
      references.push_back(text_setting("", name, {}));
  }
  std::vector<Setting> files;
  files.reserve(references.size());
  for (const Setting& reference : references) files.push_back(with_ancestors(reference, sources));
  for (const Override& change : request.overrides) apply(change, files);

  const bool several_editions = slot_editions(files).size() > 1;
  std::vector<Scenario> scenarios;
  for (std::size_t i = 0; i < files.size(); ++i) {
    Scenario scenario = requested_scenario(files[i], references[i], request, sources);
    scenario.asked_for = !request.asked_for.empty();
    if (several_editions && !scenario.on_demand()) scenario.setter.scenario = scenario.name;
    if (std::ranges::count(scenarios, scenario.name, &Scenario::name) > 0) {
      throw InputError(scenario.origin,
                       fmt::format("two scenarios are named {}", in_quotes(scenario.name)),
                       "Give each its own name, and ask for it once");
    }
    scenarios.push_back(std::move(scenario));
  }
  return scenarios;
}

Scenario load_held_scenario(const Setting& reference, const ScenarioRequest& request,
                            const std::vector<Scenario>& in_use, Sources& sources) {
  Setting settings = with_ancestors(reference, sources);
  std::vector<const Scenario*> peers;
  for (const Scenario& scenario : in_use) {
    if (scenario.compute == edition_of(settings)) peers.push_back(&scenario);
  }
  for (const Override& change : request.overrides) {
    const std::optional<Override> price = as_own_price(change, peers);
    if (price && has_effect_on(*price, settings)) set_key(*price, settings);
  }
  Scenario held = requested_scenario(settings, reference, request, sources);
  held.asked_for = true;
  held.setter = peers.empty() ? PriceSetter{std::string(info(held.compute).id), false}
                              : peers.front()->setter;
  for (const Scenario* peer : peers) draw_together(held, *peer);
  return held;
}

}  // namespace bqworth
