#include "input/model/column.hpp"

#include <fmt/core.h>

#include <cmath>

#include "input/model/job_keys.hpp"
#include "pricing/logical_size.hpp"

namespace bqworth {
namespace {

const ColumnType& type_at(const TableReader& table) {
  Keys names;
  for (const ColumnType& type : column_types) names.emplace_back(type.name);
  if (!table.has("type") && table.flag("hash"))
    return *std::ranges::find(column_types, "int64", &ColumnType::name);
  return column_types.at(table.table.required("type", "\"INT64\"").choice(names));
}

Assumption<Bytes> part_of(const Assumption<Bytes>& whole, const Assumption<Ratio>& part) {
  return Assumption<Bytes>::derived(
      [=](Graph& graph) { return whole.drawn(graph) * part.drawn(graph); });
}

Assumption<Bytes> sum_of(const Assumption<Bytes>& a, double sign, const Assumption<Bytes>& b) {
  return Assumption<Bytes>::derived(
      [=](Graph& graph) { return a.drawn(graph) + b.drawn(graph) * sign; });
}

// The length of a value as BYTES, if the column holds hexadecimal text.
Assumption<Ratio> decoded_length(const TableReader& block) {
  enum Hex : std::uint8_t { no, yes, prefixed };
  const Setting* key = block.table.find("hex");
  const std::size_t hex = key != nullptr ? key->choice({"false", "true", "0x"}) : std::size_t{no};
  if (hex == no) return {};
  const Assumption<Ratio> length = block.figure("length", measure::count());
  return Assumption<Ratio>::derived([=](Graph& graph) {
    const Formula letters = length.drawn(graph).count();
    if (hex == prefixed && !letters.is(38)) return Drawn<Ratio>(greater(letters - 2, 0) / 2);
    return Drawn<Ratio>(letters.is_constant() ? bytes_in_hex(letters.constant()) : letters / 2);
  });
}

// The birthday bound for 64 bits.
double collision_chance(double keys) {
  return -std::expm1(-keys * std::max(keys - 1, 0.0) / 0x1p65);
}

}  // namespace

struct Column::Stored {
  std::string label;
  std::string path;
  Assumption<Bytes> logical;
  Assumption<Bytes> physical;
  Assumption<Ratio> long_term;
  ItemTiming timing;
  bool dropped = false;
};

Column::Column(const TableReader& block)
    : rows_(block.figure("rows", measure::count())),
      nulls_(block.figure("nulls", measure::share(), 0)),
      scanned_(block.figure("scanned", measure::ratio(), 1)),
      long_term_(block.figure("long_term", measure::share(), 0)),
      distinct_(block.figure("distinct", measure::count())),
      table_(block.figure("table", measure::size())),
      physical_(block.figure("physical", measure::size())) {
  block.table.allow_only({"rows", "type", "length", "hex", "nulls", "distinct", "scanned", "table",
                          "physical", "long_term"},
                         "the column");
  block.table.required("rows", "40_000_000");
  const Setting& table =
      block.table.required("table", "\"37 GiB\", the logical size of the whole table");
  size_ = size_of(block, {});
  decoded_length_ = decoded_length(block);
  if (distinct_.mean() > rows_.mean() * 1.01)
    block.table.find("distinct")->refuse("is more than the rows", "Check both");
  if (size_.mean() > table_.mean() * 1.01) {
    table.refuse(
        fmt::format("is less than the column alone, {:.4g} GiB", size_.mean().in(unit::gib)),
        "Give the logical size of the whole table, and check rows and length");
  }
}

Assumption<Bytes> Column::size_of(const TableReader& table,
                                  const Assumption<Ratio>& usual_length) const {
  const ColumnType& type = type_at(table);
  Assumption<Ratio> length = type.has_length ? usual_length : Assumption<Ratio>::exactly(Ratio(0));
  if (!type.has_length && table.has("length"))
    table.table.find("length")->refuse("is for STRING, BYTES and JSON", "Remove it");
  if (!length.given())
    table.table.required("length", type.name == "bytes" ? "16 for a UUID, the average in bytes"
                                                        : "36, the average in bytes");
  table.read(length, "length", measure::count());
  return Assumption<Bytes>::derived(
      [length, fixed = type.fixed, rows = rows_, nulls = nulls_](Graph& graph) {
        return Drawn<Bytes>(rows.drawn(graph).count() * (1 - nulls.drawn(graph).count()) *
                            (fixed.count() + length.drawn(graph).count()));
      });
}

void Column::add_storage(std::vector<CostItem>& items, const Stored& stored) {
  const auto active = Assumption<Ratio>::derived(
      [part = stored.long_term](Graph& graph) { return Drawn<Ratio>(1) - part.drawn(graph); });
  for (const StorageAge age : {StorageAge::active, StorageAge::long_term}) {
    const Assumption<Ratio>& part = age == StorageAge::active ? active : stored.long_term;
    if (age == StorageAge::long_term && part.path.empty()) continue;  // none was given
    CostItem& item = items.emplace_back();
    item.kind = ItemKind::storage;
    item.path = stored.path;
    item.label = stored.label + (age == StorageAge::active ? "" : ", long-term");
    item.timing = stored.timing;
    item.stored = {part_of(stored.logical, part),
                   part_of(stored.physical, part),
                   {},
                   Assumption<Ratio>::exactly(Ratio(0)),
                   age,
                   stored.dropped};
  }
}

std::vector<CostItem> Column::storage() const {
  std::vector<CostItem> items;
  add_storage(items, {"table", "column", table_, physical_, long_term_, {}});
  return items;
}

Column::Migration Column::migration(const TableReader& change,
                                    std::vector<JobSelector>& selectors) const {
  Keys keys{"type", "length", "hash", "rewrite", "changeover", "physical"};
  for (std::string& key : job_keys()) keys.push_back(std::move(key));
  change.table.allow_only(keys, "an option's column");
  const Assumption<Bytes> saved = sum_of(
      size_, -1,
      size_of(change, type_at(change).name == "bytes" ? decoded_length_ : Assumption<Ratio>()));
  Migration result{part_of(saved, scanned_), {}};
  if (change.flag("hash")) {
    result.collision_chance = Assumption<Ratio>::derived(
        [rows = rows_, nulls = nulls_, distinct = distinct_](Graph& graph) {
          const Formula count = distinct.given()
                                    ? distinct.drawn(graph).count()
                                    : rows.drawn(graph).count() * (1 - nulls.drawn(graph).count());
          return Drawn<Ratio>(collision_chance(at_means(count)));
        });
  }

  // Rewritten data is active for 90 days.
  const Assumption<Bytes> table = sum_of(table_, -1, saved);
  const Assumption<Bytes> physical = change.figure("physical", measure::size());
  const auto none = Assumption<Ratio>::exactly(Ratio(0));
  const auto settled = Assumption<Period>::exactly(time_to_long_term);
  add_storage(result.items, {"table", change.path, table, physical, none, {{}, settled, {}}});
  add_storage(result.items,
              {"table after 90 days", change.path, table, physical, long_term_, {settled, {}, {}}});

  // CREATE TABLE AS SELECT reads the table, which then stays until the changeover ends. UPDATE is
  // billed the column that it reads and the table that it changes, and only the old column stays.
  const bool update =
      change.has("rewrite") && change.table.find("rewrite")->choice({"ctas", "update"}) == 1;
  const ItemTiming changeover{{}, change.figure("changeover", measure::period(), 0), {}};
  add_storage(result.items, {update ? "old column" : "old table", "column", update ? size_ : table_,
                             physical_, update ? none : long_term_, changeover, true});
  CostItem& rewrite = result.items.emplace_back();
  rewrite.kind = ItemKind::once;
  rewrite.path = change.path;
  rewrite.label = "rewrite";
  JobFigures& job = rewrite.job.emplace(read_job(change, ItemKind::once, selectors));
  if (!job.billed.given() && !job.selector) {
    change.exclude("scale", {"type", "hash"});
    job.billed = update ? sum_of(table_, 1, size_) : table_;
  }
  return result;
}

}  // namespace bqworth
