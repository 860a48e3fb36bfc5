// A decision: a workload, and options that are each a sum of cost items.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/runs/grouping.hpp"
#include "core/currency.hpp"
#include "core/note.hpp"
#include "pricing/storage_charge.hpp"
#include "stats/assumption.hpp"

namespace bqworth {

enum class ItemKind : std::uint8_t { query, refresh, storage, monthly, once };

// Picks measured jobs. A part that is empty picks all.
struct JobSelector {
  std::string variant;
  std::string comparison;
  std::vector<JobFilter> filters;
  Origin origin;
};

// A typed figure replaces the measured one. With neither, the meter is unknown.
struct JobFigures {
  std::optional<std::size_t> selector;  // into Model::selectors
  Assumption<SlotTime> slot_time;
  Assumption<Bytes> billed;
  Assumption<WallTime> elapsed;
};

// How often a refresh runs. Exactly one of the two is given.
struct Cycle {
  Assumption<Period> time;
  Assumption<Queries> queries;
};

struct StoredData {
  Assumption<Bytes> logical;
  Assumption<Bytes> physical;
  Assumption<Period> kept;      // if given, each refresh leaves a copy for this long
  Assumption<Ratio> rewritten;  // the part that each refresh replaces
  StorageAge age = StorageAge::active;
};

struct Expenses {
  Assumption<Money> cost;
  Assumption<Ratio> hours;
  Assumption<Money> hourly_rate;
};

// When an item runs, as time into the horizon, and how it grows by itself in a year.
struct Schedule {
  Assumption<Period> from;
  Assumption<Period> until;
  Assumption<Ratio> growth;

  bool given() const { return from.given() || until.given() || growth.given(); }
};

struct CostItem {
  ItemKind kind = ItemKind::query;
  std::string path;   // "option.wide table.refresh"
  std::string label;  // "refresh", or the name that the user gave it
  Assumption<Ratio> share = Assumption<Ratio>::exactly(Ratio(1));
  Schedule schedule;
  std::optional<JobFigures> job;     // query, refresh, once
  std::optional<Cycle> cycle;        // refresh
  std::optional<StoredData> stored;  // storage
  Expenses expenses;                 // monthly, once
};

struct Option {
  std::string name;
  std::vector<CostItem> items;

  // Null when it has none.
  const CostItem* first(ItemKind kind) const {
    for (const CostItem& item : items) {
      if (item.kind == kind) return &item;
    }
    return nullptr;
  }
};

struct Model {
  static constexpr Period longest_horizon = unit::year * 50;

  std::string title;
  std::string description;
  Assumption<Period> horizon = Assumption<Period>::exactly(unit::month * 24);
  Assumption<Ratio> discount_rate = Assumption<Ratio>::exactly(Ratio(0));  // a year
  Assumption<Volume> volume;                                               // in the first month
  Assumption<Ratio> growth = Assumption<Ratio>::exactly(Ratio(0));         // a year
  std::vector<Option> options;                                             // today's state first
  std::vector<JobSelector> selectors;
  Grouping grouping;
  Notes notes;
};

}  // namespace bqworth
