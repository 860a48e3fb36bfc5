// A decision: a workload, and options that are each a sum of cost items.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/decide/input_names.hpp"
#include "analysis/runs/grouping.hpp"
#include "core/currency.hpp"
#include "core/note.hpp"
#include "pricing/feature.hpp"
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
  std::optional<JobKey> fit = std::nullopt;  // the column of numbers to fit a line against
};

// Multiplies a job's meters. A ratio is typed, else measured, else unknown.
struct JobChange {
  std::string path;  // of the item that gives it
  Assumption<Ratio> slot_time;
  Assumption<Ratio> billed;
  Assumption<Ratio> elapsed;
  std::optional<std::pair<std::size_t, std::size_t>> measured;  // selectors: before and after
  Assumption<Bytes> bytes_saved;                                // replaces the ratio of bytes
  bool is_scale = false;  // its ratio is one of the bytes read, not of those billed
};

// What is taken from the selected jobs: their mean, or a part of the line fitted through them.
enum class Reading : std::uint8_t { mean, slope, intercept, at };

// A typed figure replaces the measured one. With neither, the meter is unknown.
struct JobFigures {
  std::string path;                     // of the item that gives them
  std::optional<std::size_t> selector;  // into Model::selectors
  Reading reading = Reading::mean;
  Assumption<Ratio> at;  // the size to read it at; for the fixed part, the queries of one cycle
  Assumption<SlotTime> slot_time;
  Assumption<Bytes> billed;
  Assumption<WallTime> elapsed;
  std::vector<JobChange> changes;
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
  bool dropped = false;  // at `until`, after which time travel and fail-safe still hold it
};

struct Expenses {
  Assumption<Money> cost;
  Assumption<Ratio> hours;
  Assumption<Money> hourly_rate;
};

// When an item runs, as time into the horizon, and how it grows by itself in a year.
struct ItemTiming {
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
  bool share_measured = false;  // its jobs' part of the measured volume multiplies `share`
  std::vector<std::size_t> rest_after = {};  // selectors; it takes the volume that they leave
  Assumption<Ratio> cache_hits = Assumption<Ratio>::exactly(Ratio(0));
  ItemTiming timing;
  std::optional<JobFigures> job;     // query, refresh, once
  std::optional<Cycle> cycle;        // refresh
  std::optional<StoredData> stored;  // storage
  Expenses expenses;                 // monthly, once
};

struct Option {
  std::string name;
  std::vector<CostItem> items;
  std::vector<Feature> needs = {};
  Assumption<Ratio> collision_chance = {};  // if it replaces a key by its hash

  // Whether its hash is too likely to collide, with any values that `graph` has pinned.
  bool unsafe(Graph& graph) const {
    return at_means(collision_chance.drawn(graph).count()) > 0.001;
  }

  // Its first item of that kind; null when it has none.
  const CostItem* first(ItemKind kind) const {
    for (const CostItem& item : items) {
      if (item.kind == kind) return &item;
    }
    return nullptr;
  }
};

// `queries = "measured"`: the volume is that of the jobs that the first option selects.
struct MeasuredVolume {
  Origin origin;
  Period history{unknown};  // the time that the jobs cover, if the user gave it
};

struct Model {
  static constexpr Period longest_horizon = unit::year * 50;

  std::string title;
  std::string description;
  Assumption<Period> horizon = Assumption<Period>::exactly(unit::month * 24);
  Assumption<Ratio> discount_rate = Assumption<Ratio>::exactly(Ratio(0));  // a year
  Assumption<Volume> volume;                                               // in the first month
  std::optional<MeasuredVolume> measured_volume;
  Assumption<Money> waiting_rate;                                   // for an hour
  Assumption<Ratio> growth = Assumption<Ratio>::exactly(Ratio(0));  // a year
  std::vector<Option> options;                                      // today's state first
  std::vector<JobSelector> selectors;
  Grouping grouping;
  std::vector<GivenFigure> figures;
  InputNames input_names;
  Notes notes;
};

}  // namespace bqworth
