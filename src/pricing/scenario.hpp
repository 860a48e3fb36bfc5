// One way of paying for BigQuery.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "core/currency.hpp"
#include "core/error.hpp"
#include "core/note.hpp"
#include "pricing/price_list.hpp"
#include "stats/assumption.hpp"

namespace bqworth {

enum class StorageBilling : std::uint8_t { logical, physical };
enum class Commitment : std::uint8_t { none, one_year, three_years };

// A reservation's settings, in slots.
struct Reservation {
  static constexpr int step = 50;
  static constexpr int standard_limit = 1600;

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
  std::map<Rate, Assumption<Money>> own_prices;  // for one billing unit
  bool free_tier = false;

  Assumption<Ratio> overhead;     // slot time charged / slot time used
  bool overhead_assumed = false;  // it is the built-in range, not the user's
  SlotCost slot_cost = SlotCost::overhead;
  std::string history_path;
  std::shared_ptr<const BusyReservation> history;  // once it is loaded
  Reservation reservation;
  SpendCommitment spend;
  std::optional<std::chrono::sys_days> commitment_ends;  // of one that is held already

  StorageBilling storage_billing = StorageBilling::logical;
  Period time_travel = unit::day * 7;

  std::vector<GivenFigure> figures;

  // The key path of one of its keys.
  std::string path_of(std::string_view key) const { return ("scenario." + name + ".").append(key); }
  // The same prices, for queries that run alone or on prepaid slots.
  Scenario with(SlotCost cost) const {
    Scenario other = *this;
    other.slot_cost = cost;
    return other;
  }
  bool on_demand() const { return compute == Rate::on_demand; }
};

}  // namespace bqworth
