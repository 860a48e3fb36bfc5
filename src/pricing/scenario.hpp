// One way of paying for BigQuery.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "core/currency.hpp"
#include "core/error.hpp"
#include "core/note.hpp"
#include "pricing/price_list.hpp"
#include "stats/assumption.hpp"

namespace bqworth {

enum class StorageBilling : std::uint8_t { logical, physical };
inline const char* name_of(StorageBilling billing) {
  return billing == StorageBilling::logical ? "logical" : "physical";
}

enum class Commitment : std::uint8_t { none, one_year, three_years };

// A reservation's settings, in slots.
struct Reservation {
  static constexpr int step = 50;

  int baseline = 0;
  int maximum = 0;  // baseline included
  int committed = 0;
  Commitment commitment = Commitment::none;
  bool fluid_scaling = false;

  friend auto operator<=>(const Reservation&, const Reservation&) = default;
};

// A spend-based commitment: an amount that is due every hour, and buys slots at a discount.
struct SpendCommitment {
  Money hourly{0};
  Commitment term = Commitment::none;
};

// How one query's slot time becomes slots charged.
enum class SlotCost : std::uint8_t { overhead, dedicated, prepaid, history };

// How the command line reaches a scenario's price of a TiB or of a slot-hour.
struct PriceSetter {
  std::string scenario;  // the NAME of `--set scenario.NAME.KEY`; empty where KEY alone will do
  bool in_use = true;    // otherwise --scenario must add it first
};

class BusyReservation;

struct Scenario {
  std::string name;
  std::string description;
  Origin origin;
  bool asked_for = false;  // a default scenario may go unpriced; this one may not
  Notes notes;

  Rate compute = Rate::on_demand;  // on demand, or an edition's slots
  std::string region;              // empty: each job's own location
  Currency currency;
  Assumption<Ratio> exchange_rate;  // of `currency` for one US dollar
  Assumption<Ratio> discount = Assumption<Ratio>::exactly(Ratio(0));
  // The user's prices of one billing unit: for every location, and for one, which wins.
  std::map<Rate, Assumption<Money>> own_prices;
  std::map<std::pair<Rate, std::string>, Assumption<Money>> location_prices;
  PriceSetter setter;
  bool free_tier = false;

  Assumption<Ratio> overhead;     // slot time charged / slot time used
  bool overhead_assumed = false;  // it is the built-in range, not the user's
  SlotCost slot_cost = SlotCost::overhead;
  std::string history_path;
  std::shared_ptr<const BusyReservation> history;  // once it is loaded
  Reservation reservation;
  SpendCommitment spend;
  std::optional<std::chrono::sys_days> commitment_ends;  // of a commitment that is held already

  StorageBilling storage_billing = StorageBilling::logical;
  Period time_travel = unit::day * 7;

  std::vector<GivenFigure> figures;

  // The key path of one of its keys.
  std::string path_of(std::string_view key) const { return ("scenario." + name + ".").append(key); }
  // Null unless the user gave a price for just this location.
  const Assumption<Money>* location_price(Rate rate, std::string_view location) const {
    const auto found = location_prices.find({rate, std::string(location)});
    return found != location_prices.end() ? &found->second : nullptr;
  }
  // The user's price for this location, else theirs for every location, else null.
  const Assumption<Money>* own_price(Rate rate, std::string_view location) const {
    if (const Assumption<Money>* local = location_price(rate, location)) return local;
    const auto found = own_prices.find(rate);
    return found != own_prices.end() ? &found->second : nullptr;
  }
  // The same prices, for queries that run alone or on prepaid slots.
  Scenario with(SlotCost cost) const {
    Scenario other = *this;
    other.slot_cost = cost;
    return other;
  }
  bool on_demand() const { return compute == Rate::on_demand; }
};

}  // namespace bqworth
