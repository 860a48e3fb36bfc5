// Google's list prices by location, each with its source and date.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bqworth {

enum class Rate : std::uint8_t {
  on_demand,
  standard,
  enterprise,
  enterprise_plus,
  active_logical,
  long_term_logical,
  active_physical,
  long_term_physical,
};

// What a price is a price of.
enum class BillingUnit : std::uint8_t { tib, slot_hour, gib_month, hour, amount };

struct RateInfo {
  Rate rate;
  std::string_view id;     // in the price list
  std::string_view key;    // the scenario key that replaces the list price
  std::string_view title;  // inside a sentence
  BillingUnit unit;

  bool is_storage() const { return unit == BillingUnit::gib_month; }
};

inline constexpr std::array<RateInfo, 8> all_rates{{
    {Rate::on_demand, "on-demand", "price_per_tib", "on-demand", BillingUnit::tib},
    {Rate::standard, "standard", "price_per_slot_hour", "Standard slot", BillingUnit::slot_hour},
    {Rate::enterprise, "enterprise", "price_per_slot_hour", "Enterprise slot",
     BillingUnit::slot_hour},
    {Rate::enterprise_plus, "enterprise-plus", "price_per_slot_hour", "Enterprise Plus slot",
     BillingUnit::slot_hour},
    {Rate::active_logical, "active-logical", "storage.active_logical", "active logical storage",
     BillingUnit::gib_month},
    {Rate::long_term_logical, "long-term-logical", "storage.long_term_logical",
     "long-term logical storage", BillingUnit::gib_month},
    {Rate::active_physical, "active-physical", "storage.active_physical", "active physical storage",
     BillingUnit::gib_month},
    {Rate::long_term_physical, "long-term-physical", "storage.long_term_physical",
     "long-term physical storage", BillingUnit::gib_month},
}};

inline const RateInfo& info(Rate rate) { return all_rates.at(static_cast<std::size_t>(rate)); }
// The scenario key that gives the rate's price in one location: "location.eu.price_per_tib".
std::string location_key(Rate rate, std::string_view location);
// "TiB", "slot-hour"; empty for a plain amount.
std::string_view name_of(BillingUnit unit);

inline constexpr std::string_view default_location = "us";

struct ListPrice {
  Rate rate = Rate::on_demand;
  std::string location;
  double usd = 0;  // for one of the rate's billing unit
  std::string source;
  std::string date;  // "2026-10-14", or "2026-11" when only the month is known
};

struct PriceList {
  std::vector<ListPrice> prices;

  // Null when no price is known.
  const ListPrice* find(Rate rate, std::string_view location) const;
  // Those that have any price.
  std::vector<std::string> locations() const;
  // Whether the name is listed, or could be that of a location that is newer than the list or in
  // another cloud. A name that is nearly a listed one is otherwise taken for a misspelling.
  bool could_be_location(std::string_view name) const;
};

// "region-EU" and "EU" are "eu".
std::string location_named(std::string_view text);

}  // namespace bqworth
