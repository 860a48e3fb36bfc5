#include "input/scenario/scenario_keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/case_conv.hpp>

#include "core/text.hpp"
#include "input/dates.hpp"
#include "input/paths.hpp"
#include "input/scenario/price_keys.hpp"
#include "input/toml/quantities.hpp"
#include "pricing/feature.hpp"

namespace bqworth {
namespace {

// The keys that mean nothing on demand.
constexpr std::array<std::string_view, 11> capacity_keys{
    "overhead",        "reservation",      "history",      "baseline_slots",
    "max_slots",       "committed_slots",  "commitment",   "commitment_ends",
    "committed_spend", "spend_commitment", "fluid_scaling"};

void note_unused_key(Scenario& scenario, const std::string& key, const Origin& origin) {
  scenario.notes.push_back(
      {"unused-key", fmt::format("{}: {} has no effect, as {} pays for {}.", origin.text(), key,
                                 scenario.name, scenario.on_demand() ? "bytes" : "slots")});
}

Currency currency_of(const Setting& setting) {
  const std::string code =
      boost::to_upper_copy(std::string(trimmed(setting.value())), std::locale::classic());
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

Commitment term_in(const Setting& settings, std::string_view key) {
  const Setting* term = settings.find(key);
  return term != nullptr ? static_cast<Commitment>(term->choice({"none", "1y", "3y"}))
                         : Commitment::none;
}

Reservation reservation_of(const Setting& settings, Rate edition) {
  Reservation result{slots_of(settings, "baseline_slots"), slots_of(settings, "max_slots"),
                     slots_of(settings, "committed_slots"), term_in(settings, "commitment")};
  if (const Setting* fluid = settings.find("fluid_scaling")) result.fluid_scaling = fluid->flag();

  const auto refuse_if = [&](bool wrong, std::string_view key, std::string_view problem,
                             std::string_view fix) {
    if (wrong) settings.find(key)->refuse(problem, fix);
  };
  const EditionLimits limits = limits_of(edition);
  for (const auto& [slots, key] :
       {std::pair(result.baseline, "baseline_slots"), {result.committed, "committed_slots"}}) {
    refuse_if(!limits.has_baseline && slots > 0, key, "is not possible on Standard",
              "Remove it, or use extends = \"enterprise\"");
  }
  refuse_if(result.maximum > limits.most_slots, "max_slots", "is over Standard's limit",
            fmt::format("Use at most {}", limits.most_slots));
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

SpendCommitment spend_commitment_of(const Setting& settings, const Currency& currency) {
  SpendCommitment spend{Money(0), term_in(settings, "spend_commitment")};
  if (const Setting* amount = settings.find("committed_spend")) {
    const Distribution hourly = distribution_of(*amount, measure::hourly_rate(), currency);
    if (!hourly.is_exact()) amount->refuse("is a range", "Give the amount that is due each hour");
    spend.hourly = Money(hourly.mean());
    if (spend.hourly > Money(0) && spend.term == Commitment::none)
      amount->refuse("has no term", "Add spend_commitment = \"1y\" or \"3y\"");
  }
  if (spend.term != Commitment::none && spend.hourly == Money(0)) {
    settings.find("spend_commitment")
        ->refuse("has no amount", "Add committed_spend, the amount that is due each hour");
  }
  return spend;
}

void read_commitments(Scenario& scenario, const Setting& settings) {
  scenario.spend = spend_commitment_of(settings, scenario.currency);
  const Setting* ends = settings.find("commitment_ends");
  if (ends == nullptr) return;
  if (scenario.spend.term == Commitment::none &&
      scenario.reservation.commitment == Commitment::none)
    ends->refuse("ends no commitment", "Add committed_slots or committed_spend, or remove it");
  scenario.commitment_ends = date_of(*ends);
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
  static const std::vector<std::string> keys = [] {
    std::vector<std::string> all{"name",
                                 "description",
                                 "extends",
                                 "edition",
                                 "region",
                                 "currency",
                                 "exchange_rate",
                                 "discount",
                                 "free_tier",
                                 "price_per_tib",
                                 "price_per_slot_hour"};
    all.insert(all.end(), capacity_keys.begin(), capacity_keys.end());
    all.insert(all.end(), {"storage", "location", "storage_billing", "time_travel"});
    return all;
  }();
  return keys;
}

Rate edition_of(const Setting& settings) {
  return static_cast<Rate>(settings.required("edition", "\"enterprise\"")
                               .choice({"on-demand", "standard", "enterprise", "enterprise-plus"}));
}

bool key_applies(std::string_view key, const Setting& settings) {
  return edition_of(settings) != Rate::on_demand || std::ranges::count(capacity_keys, key) == 0;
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
    if (!key_applies(setting.key, settings) && !setting.is_built_in())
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
    scenario.overhead_assumed = settings.required("overhead", "1.5").is_built_in();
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
