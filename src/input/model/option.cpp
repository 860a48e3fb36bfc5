#include "input/model/option.hpp"

#include <fmt/core.h>

#include <utility>

#include "input/model/item.hpp"
#include "input/model/like.hpp"
#include "input/toml/override.hpp"

namespace bqworth {
namespace {

// `once = 1500` is short for `once = { cost = 1500 }`.
Setting as_table(const Setting& item, ItemKind kind) {
  if (item.kind != Setting::Kind::value || (kind != ItemKind::once && kind != ItemKind::monthly))
    return item;
  Setting table{Setting::Kind::table, item.key, "", item.origin, {item}};
  table.children.front().key = "cost";
  return table;
}

class OptionReader {
 public:
  OptionReader(const Setting& table, ModelQuantities& quantities, Model& model)
      : table_(table), quantities_(quantities), model_(model) {
    const Setting& name = table.required("name", "\"wide table\"");
    option_.name = trimmed(name.value());
    if (option_.name.empty()) name.refuse("is empty", "Give the option a name");
  }

  Option read(const Keys& kinds, const Column* column) {
    std::vector<CostItem> of_column = column_items(column);
    for (std::size_t index = 0; index < kinds.size(); ++index) {
      const auto kind = static_cast<ItemKind>(index);
      if (const Setting* entry = table_.find(kinds[index])) {
        add_list(*entry, kind);
      } else if (kind == ItemKind::query && bytes_saved_.given()) {
        add_list({Setting::Kind::table, "query", "", table_.origin, {}}, kind);
      }
    }
    settle_storage();
    check_fits();
    option_.items.insert(option_.items.end(), of_column.begin(), of_column.end());
    read_needs();
    return std::move(option_);
  }

 private:
  std::string path_of(std::string_view key) const {
    return fmt::format("option.{}.{}", option_.name, key);
  }

  std::string owned(const std::string& words) const { return option_.name + "'s " + words; }

  std::vector<CostItem> column_items(const Column* column) {
    const Setting* change = table_.find("column");
    if (change == nullptr) return column != nullptr ? column->storage() : std::vector<CostItem>();
    if (column == nullptr || model_.options.empty()) {
      change->refuse("changes a column that is not described yet",
                     "Describe today's under [column], and change it in an option after the first");
    }
    Column::Migration migration = column->migration(
        {*change, path_of("column"), quantities_, owned("column ")}, model_.selectors);
    bytes_saved_ = migration.saved_by_query;
    option_.collision_chance = migration.collision_chance;
    return std::move(migration.items);
  }

  // A migrated query with no bytes of its own is today's, less what the column saves.
  Setting with_implied_like(Setting table, ItemKind kind) const {
    const TableReader item{table, "", quantities_};
    if (kind == ItemKind::query && bytes_saved_.given() && table.kind == Setting::Kind::table &&
        (item.has("before") ||
         !item.has_any({"billed", "billed_bytes", "variant", "where", "fit"})) &&
        !item.has("like")) {
      table.put({Setting::Kind::value, "like", model_.options.front().name, table.origin, {}});
    }
    return table;
  }

  void add_list(const Setting& entry, ItemKind kind) {
    std::vector<Setting> tables;
    tables.reserve(entry.items().size());  // the readers refer to them
    std::vector<TableReader> readers;
    std::vector<CostItem> items;
    Keys steps;
    const bool several = entry.items().size() > 1;
    for (const Setting* each : entry.items()) {
      const std::string step = item_step(*each, steps.size());
      if (std::ranges::count(steps, step) > 0) {
        each->refuse(fmt::format("has two items named {}", in_quotes(step)), "Give each its own");
      }
      steps.push_back(step);
      const Setting& table = tables.emplace_back(with_implied_like(as_table(*each, kind), kind));
      const std::string path = path_of(several ? entry.key + "." + step : entry.key);
      const std::string place = several ? entry.key + " " + step : entry.key;
      const TableReader& item =
          readers.emplace_back(TableReader{table, path, quantities_, owned(place + " ")});
      if (kind == ItemKind::once && !several) {
        item.rename("cost", owned("one-off cost"));
        item.rename("hours", owned("hours of work"));
      }
      CostItem& added = items.emplace_back(read_item(item, kind, model_.selectors));
      added.label = item.has("name") ? item.name("name") : place;
      added.share_measured = model_.measured_volume && kind == ItemKind::query && added.job &&
                             added.job->selector && !item.has("share");
      if (added.share_measured && model_.options.empty() && item.has("cache_hits")) {
        table.find("cache_hits")
            ->refuse("would count twice, as a measured volume has no cache hits", "Remove it");
      }
    }
    give_the_rest(tables, items);

    for (std::size_t i = 0; i < items.size(); ++i) {
      const TableReader& item = readers[i];
      const std::vector<CostItem> expanded =
          item.has_any(like_keys()) ? queries_like(item, items[i], bytes_saved_, model_)
                                    : std::vector{items[i]};
      option_.items.insert(option_.items.end(), expanded.begin(), expanded.end());
    }
  }

  static void give_the_rest(const std::vector<Setting>& tables, std::vector<CostItem>& items) {
    const auto taker = std::ranges::find_if(tables, takes_the_rest);
    if (taker == tables.end()) return;
    // Jobs from the history have shares of their own. What they leave is not the mix of a `like`.
    CostItem& rest_item = items[static_cast<std::size_t>(taker - tables.begin())];
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (items[i].share_measured && tables[i].find("variant") == nullptr)
        rest_item.rest_after.push_back(*items[i].job->selector);
    }
    if (rest_item.job && !rest_item.rest_after.empty() &&
        rest_item.rest_after.size() + 1 == items.size())
      return;

    std::vector<Assumption<Ratio>> others;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (&tables[i] != &*taker) others.push_back(items[i].share);
    }
    const auto left = [others](Graph& graph) {
      Formula rest = 1;
      for (const Assumption<Ratio>& share : others) rest = rest - share.drawn(graph).count();
      return Drawn<Ratio>(others.size() > 1 ? greater(rest, 0) : rest);
    };
    rest_item.share = Assumption<Ratio>::derived(left);
    const auto unshared = [](const Setting& table) { return table.find("share") == nullptr; };
    if (std::ranges::count_if(tables, takes_the_rest) > 1 ||
        std::ranges::any_of(tables, unshared)) {
      taker->find("share")->refuse("needs a share on every other item",
                                   "Give each of them one, such as \"10%\"");
    }
  }

  // Unless it says otherwise, the option's first table is the one that its refresh rewrites.
  void settle_storage() {
    bool first = true;
    for (CostItem& item : option_.items) {
      if (!item.stored) continue;
      StoredData& stored = *item.stored;
      if ((stored.kept.given() || stored.rewritten.given()) &&
          option_.first(ItemKind::refresh) == nullptr) {
        table_.find("storage")->refuse(
            "has kept or rewritten, which say what each refresh leaves behind, but no refresh",
            "Add a refresh, or use until for a copy that is made once");
      }
      if (stored.kept.given()) continue;
      const bool rebuilt = stored.age == StorageAge::active && std::exchange(first, false);
      if (!stored.rewritten.given()) stored.rewritten = Assumption<Ratio>::exactly(Ratio(rebuilt));
    }
  }

  // One part of a line without the other would leave cost out.
  void check_fits() const {
    const auto takes = [&](Reading part) {
      return std::ranges::any_of(option_.items, [&](const CostItem& item) {
        return item.job && item.job->reading == part;
      });
    };
    if (takes(Reading::slope) == takes(Reading::intercept)) return;
    throw InputError(
        table_.origin,
        fmt::format("option {} takes only one part of a fitted line", in_quotes(option_.name)),
        "Give the same fit to both its query and its refresh, or read the line at one size with at "
        "= N");
  }

  void read_needs() {
    const Setting* needs = table_.find("needs");
    if (needs == nullptr) return;
    Keys ids;
    for (const FeatureName& feature : feature_names) ids.emplace_back(feature.id);
    for (const Setting* need : needs->items())
      option_.needs.push_back(static_cast<Feature>(need->choice(ids)));
  }

  const Setting& table_;
  ModelQuantities& quantities_;
  Model& model_;
  Option option_;
  Assumption<Bytes> bytes_saved_;
};

}  // namespace

Option read_option(const Setting& table, ModelQuantities& quantities, const Column* column,
                   Model& model) {
  const Keys kinds{"query", "refresh", "storage", "monthly", "once"};
  Keys keys = kinds;
  keys.insert(keys.end(), {"name", "column", "needs"});
  table.allow_only(keys, "an option");
  return OptionReader(table, quantities, model).read(kinds, column);
}

}  // namespace bqworth
