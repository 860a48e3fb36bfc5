#include "input/scenario/scenario_keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "input/paths.hpp"
#include "input/scenario/commitment_keys.hpp"
#include "input/scenario/price_keys.hpp"
#include "input/toml/quantities.hpp"

namespace bqworth {
namespace {

constexpr std::array<std::string_view, 8> capacity_keys{
    "reservation", "history",         "overhead",   "baseline_slots",
    "max_slots",   "committed_slots", "commitment", "fluid_scaling"};

void note_unused_key(Scenario& scenario, const std::string& key, const Origin& origin) {
  scenario.notes.push_back(
      {"unused-key", fmt::format("{}: {} has no effect, as {} pays for {}.", origin.text(), key,
                                 scenario.name, scenario.on_demand() ? "bytes" : "slots")});
}

Currency currency_of(const Setting& setting) {
  std::string code(trimmed(setting.value()));
  for (char& letter : code) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  if (code.size() != 3 || !std::ranges::all_of(code, [](char c) { return c >= 'A' && c <= 'Z'; })) {
    setting.refuse("is not a currency code", "Use three letters, such as \"EUR\"");
  }
  return {code};
}

void read_prices(Scenario& scenario, const Setting& settings, const std::string& path,
                 Quantities& quantities) {
  read_own_prices(scenario, settings, quantities);
  quantities.read(scenario.discount, settings, path, "discount", measure::discount());
  quantities.read(scenario.exchange_rate, settings, path, "exchange_rate", measure::factor());
  if (scenario.currency != Currency()) return;
  if (scenario.exchange_rate.given() && scenario.exchange_rate.mean() != Ratio(1)) {
    settings.find("exchange_rate")
        ->refuse("converts to no currency", "Add one, such as currency = \"EUR\"");
  }
  scenario.exchange_rate = Assumption<Ratio>::exactly(Ratio(1));
}

int slots_of(const Setting& settings, std::string_view key) {
  const Setting* setting = settings.find(key);
  if (setting == nullptr) return 0;
  const double slots = exact_quantity(*setting, measure::count()).count();
  if (slots > 1e6) setting->refuse("is over a million slots", "Check the figure");
  if (std::fmod(slots, Reservation::step) != 0) {
    setting->refuse("is not a multiple of 50", "Slots are bought in steps of 50");
  }
  return static_cast<int>(slots);
}

Reservation reservation_of(const Setting& settings, Rate edition) {
  Reservation result{slots_of(settings, "baseline_slots"), slots_of(settings, "max_slots"),
                     slots_of(settings, "committed_slots")};
  if (const Setting* term = settings.find("commitment")) {
    result.commitment = static_cast<Commitment>(term->choice({"none", "1y", "3y"}));
  }
  if (const Setting* fluid = settings.find("fluid_scaling")) result.fluid_scaling = fluid->flag();

  const auto refuse_if = [&](bool wrong, std::string_view key, std::string_view problem,
                             std::string_view fix) {
    if (wrong) settings.find(key)->refuse(problem, fix);
  };
  const bool standard = edition == Rate::standard;
  refuse_if(standard && result.baseline > 0, "baseline_slots", "is not possible on Standard",
            "Remove it, or use extends = \"enterprise\"");
  refuse_if(standard && result.committed > 0, "committed_slots", "is not possible on Standard",
            "Remove it, or use extends = \"enterprise\"");
  refuse_if(standard && result.maximum > Reservation::standard_limit, "max_slots",
            "is over Standard's limit", "Use at most 1600");
  refuse_if(result.maximum == 0, "max_slots", "lets no job run", "Use 50 or more");
  refuse_if(result.baseline > result.maximum, "baseline_slots",
            fmt::format("is above max_slots, {}", result.maximum),
            "Raise max_slots, which includes the baseline");
  refuse_if(result.committed > 0 && result.commitment == Commitment::none, "committed_slots",
            "has no term", "Add commitment = \"1y\" or \"3y\"");
  refuse_if(result.committed == 0 && result.commitment != Commitment::none, "commitment",
            "covers no slots", "Add committed_slots");
  return result;
}

void read_slot_cost(Scenario& scenario, const Setting& settings) {
  if (const Setting* kind = settings.find("reservation"))
    scenario.slot_cost = static_cast<SlotCost>(kind->choice({"shared", "dedicated", "prepaid"}));
  if (const Setting* history = settings.find("history")) {
    if (scenario.slot_cost != SlotCost::overhead)
      history->refuse("cannot stand beside reservation", "Keep one of the two");
    scenario.slot_cost = SlotCost::history;
    scenario.history_path = path_named_by(*history);
  }
  if (scenario.slot_cost == SlotCost::overhead || scenario.overhead_assumed) return;
  scenario.notes.push_back(
      {"unused-key", fmt::format("{}: overhead has no effect, as {} works out the slots charged.",
                                 settings.find("overhead")->origin.text(), scenario.name)});
}

}  // namespace

const std::vector<std::string>& scenario_keys() {
  static const std::vector<std::string> keys{"name",
                                             "description",
                                             "extends",
                                             "edition",
                                             "region",
                                             "currency",
                                             "exchange_rate",
                                             "discount",
                                             "free_tier",
                                             "price_per_tib",
                                             "price_per_slot_hour",
                                             "overhead",
                                             "reservation",
                                             "history",
                                             "baseline_slots",
                                             "max_slots",
                                             "committed_slots",
                                             "commitment",
                                             "commitment_ends",
                                             "committed_spend",
                                             "spend_commitment",
                                             "fluid_scaling",
                                             "storage",
                                             "location",
                                             "storage_billing",
                                             "time_travel"};
  return keys;
}

Rate edition_of(const Setting& settings) {
  return static_cast<Rate>(settings.required("edition", "\"enterprise\"")
                               .choice({"on-demand", "standard", "enterprise", "enterprise-plus"}));
}

bool key_applies(std::string_view key, const Setting& settings) {
  if (edition_of(settings) != Rate::on_demand) return true;
  if (is_commitment_key(key)) return false;
  return std::ranges::find(capacity_keys, key) == capacity_keys.end();
}

Scenario scenario_of(const Setting& settings) {
  settings.allow_only(scenario_keys(), "a scenario");
  Scenario scenario;
  scenario.name = trimmed(settings.required("name", "\"our contract\"").value());
  if (scenario.name.empty()) settings.find("name")->refuse("is empty", "Give the scenario a name");
  scenario.compute = edition_of(settings);
  for (const Setting& setting : settings.children) {
    if (setting.key == "description") scenario.description = setting.value();
    if (setting.key == "region") scenario.region = location_named(setting.value());
    if (setting.key == "currency") scenario.currency = currency_of(setting);
    if (setting.key == "free_tier") scenario.free_tier = setting.flag();
    if (setting.key == "time_travel") {
      scenario.time_travel = exact_quantity(setting, measure::time_travel());
    }
    if (setting.key == "storage_billing") {
      scenario.storage_billing =
          static_cast<StorageBilling>(setting.choice({"logical", "physical"}));
    }
    if (!key_applies(setting.key, settings) && setting.origin.source != builtin_source)
      note_unused_key(scenario, setting.key, setting.origin);
  }
  for (const WrittenPrice& price : written_prices(settings)) {
    if (!price.applies_to(scenario.compute))
      note_unused_key(scenario, price.path(), price.value->origin);
  }

  const std::string path = "scenario." + scenario.name;
  Quantities quantities(scenario.currency);
  read_prices(scenario, settings, path, quantities);
  if (!scenario.on_demand()) {
    scenario.overhead_assumed =
        settings.required("overhead", "1.5").origin.source == builtin_source;
    settings.required("max_slots", "2000");
    quantities.read(scenario.overhead, settings, path, "overhead", measure::factor());
    scenario.reservation = reservation_of(settings, scenario.compute);
    read_slot_cost(scenario, settings);
    read_commitments(scenario, settings);
  }
  scenario.figures = quantities.figures();
  return scenario;
}

}  // namespace bqworth
