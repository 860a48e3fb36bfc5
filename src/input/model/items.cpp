#include "input/model/items.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "input/toml/override.hpp"

namespace bqworth {
namespace {

using Keys = std::vector<std::string>;

Keys job_keys() {
  return {"slot_ms",    "billed",  "elapsed",    "billed_bytes",
          "elapsed_ms", "variant", "comparison", "where"};
}

Keys keys_of(ItemKind kind) {
  Keys keys;
  const auto add = [&](const Keys& more) { keys.insert(keys.end(), more.begin(), more.end()); };
  if (kind == ItemKind::monthly || kind == ItemKind::once) add({"cost", "hours", "hourly_rate"});
  if (kind == ItemKind::storage) add({"logical", "physical", "kept", "rewritten", "long_term"});
  if (kind != ItemKind::monthly && kind != ItemKind::storage) add(job_keys());
  if (kind == ItemKind::refresh) add({"every"});
  if (kind != ItemKind::once) add({"until", "growth"});
  add({"name", "share", "from"});
  return keys;
}

class ItemReader {
 public:
  ItemReader(const Setting& table, std::string path, Quantities& quantities)
      : table_(table), path_(std::move(path)), quantities_(quantities) {}

  CostItem item(ItemKind kind, std::vector<JobSelector>& selectors) {
    table_.allow_only(keys_of(kind), table_.key);
    CostItem result;
    result.kind = kind;
    result.path = path_;
    read(result.share, "share", measure::share());
    result.schedule = schedule();
    if (std::ranges::any_of(job_keys(), [&](const auto& key) { return has(key); })) {
      result.job = job(selectors);
    }
    if (kind == ItemKind::refresh) result.cycle = cycle();
    if (kind == ItemKind::storage) result.stored = stored();
    result.expenses = expenses(kind == ItemKind::monthly);

    if (!result.job && !result.stored && !has("cost") && !has("hours")) {
      table_.refuse("has no cost", kind == ItemKind::monthly || kind == ItemKind::once
                                       ? "Give cost, or hours and hourly_rate"
                                       : "Give slot_ms and billed, or a measured variant");
    }
    return result;
  }

 private:
  bool has(std::string_view key) const { return table_.find(key) != nullptr; }

  template <class Q>
  void read(Assumption<Q>& target, std::string_view key, const Measure<Q>& measure) {
    if (target.given() && !target.typed.empty() && has(key)) {
      table_.find(key)->refuse("gives a figure a second time", "Keep one of the two keys");
    }
    quantities_.read(target, table_, path_, key, measure);
  }

  Schedule schedule() {
    Schedule result;
    read(result.from, "from", measure::period());
    read(result.until, "until", measure::period());
    read(result.growth, "growth", measure::growth());
    if (result.until.mean() <= result.from.mean()) {
      table_.find("until")->refuse("is not after from", "Both count from the start of the horizon");
    }
    return result;
  }

  JobFigures job(std::vector<JobSelector>& selectors) {
    JobFigures result;
    read(result.slot_time, "slot_ms", measure::slot_ms());
    read(result.billed, "billed", measure::size());
    read(result.billed, "billed_bytes", measure::byte_count());
    read(result.elapsed, "elapsed", measure::wall_clock());
    read(result.elapsed, "elapsed_ms", measure::wall_ms());
    if (!has("variant") && !has("comparison") && !has("where")) return result;

    JobSelector selector{name_at("variant"), name_at("comparison"), {}, table_.origin};
    if (const Setting* where = table_.find("where")) {
      if (where->items().empty()) where->refuse("is empty", "Write it like \"label:team=growth\"");
      for (const Setting* filter : where->items()) {
        selector.filters.push_back(JobFilter::parse(filter->value(), filter->origin));
      }
    }
    result.selector = selectors.size();
    selectors.push_back(std::move(selector));
    return result;
  }

  std::string name_at(std::string_view key) const {
    const Setting* setting = table_.find(key);
    if (setting == nullptr) return "";
    if (trimmed(setting->value()).empty()) setting->refuse("is empty", "Give its name");
    return std::string(trimmed(setting->text));
  }

  Cycle cycle() {
    const Setting& every = quantities_.source_of(table_.required("every", "\"1 day\""));
    const std::string text = lower_case(every.value());
    const bool by_queries =
        std::ranges::any_of(std::array{"quer", "read", "run", "reference"},
                            [&](const char* word) { return text.find(word) != std::string::npos; });
    Cycle result;
    if (by_queries) {
      read(result.queries, "every", measure::query_count());
    } else {
      read(result.time, "every", measure::interval());
    }
    return result;
  }

  StoredData stored() {
    if (!has("physical")) table_.required("logical", "\"2 GiB\"");
    StoredData result;
    read(result.logical, "logical", measure::size());
    read(result.physical, "physical", measure::size());
    read(result.kept, "kept", measure::period());
    read(result.rewritten, "rewritten", measure::share());
    const Setting* long_term = table_.find("long_term");
    if (long_term != nullptr && long_term->flag()) result.age = StorageAge::long_term;
    return result;
  }

  Expenses expenses(bool monthly) {
    Expenses result;
    read(result.cost, "cost", monthly ? measure::amount_a_month() : measure::amount());
    if (has("hours")) table_.required("hourly_rate", "120");
    if (has("hourly_rate")) table_.required("hours", "8");
    read(result.hours, "hours", monthly ? measure::hours_a_month() : measure::hours());
    read(result.hourly_rate, "hourly_rate", measure::hourly_rate());
    return result;
  }

  const Setting& table_;
  std::string path_;
  Quantities& quantities_;
};

// `once = 1500` is short for `once = { cost = 1500 }`.
Setting as_table(const Setting& item, ItemKind kind) {
  if (item.kind != Setting::Kind::value || (kind != ItemKind::once && kind != ItemKind::monthly)) {
    return item;
  }
  Setting table{Setting::Kind::table, item.key, "", item.origin, {item}};
  table.children.front().key = "cost";
  return table;
}

// Unless it says otherwise, the option's first table is the one that its refresh rewrites.
void settle_storage(Option& option, const Setting& table) {
  bool first = true;
  for (CostItem& item : option.items) {
    if (!item.stored) continue;
    StoredData& stored = *item.stored;
    const bool needs_refresh = stored.kept.given() || stored.rewritten.given();
    if (needs_refresh && option.first(ItemKind::refresh) == nullptr) {
      table.find("storage")->refuse(
          "has kept or rewritten, which say what each refresh leaves behind, but no refresh",
          "Add a refresh, or use until for a copy that is made once");
    }
    if (stored.kept.given()) continue;
    const bool rebuilt = stored.age == StorageAge::active && std::exchange(first, false);
    if (!stored.rewritten.given()) stored.rewritten = Assumption<Ratio>::exactly(Ratio(rebuilt));
  }
}

}  // namespace

Option read_option(const Setting& table, Quantities& quantities,
                   std::vector<JobSelector>& selectors) {
  const Keys kinds{"query", "refresh", "storage", "monthly", "once"};
  Keys keys = kinds;
  keys.emplace_back("name");
  table.allow_only(keys, "an option");
  const Setting& name = table.required("name", "\"wide table\"");
  Option option{std::string(trimmed(name.value())), {}};
  if (option.name.empty()) name.refuse("is empty", "Give the option a name");

  for (std::size_t index = 0; index < kinds.size(); ++index) {
    const Setting* entry = table.find(kinds[index]);
    if (entry == nullptr) continue;
    const auto kind = static_cast<ItemKind>(index);
    Keys steps;
    for (const Setting* each : entry->items()) {
      const std::string step = item_step(*each, steps.size());
      const Setting* own_name = each->find("name");
      if (std::ranges::count(steps, step) > 0) {
        each->refuse(fmt::format("has two items named {}", in_quotes(step)), "Give each its own");
      }
      steps.push_back(step);
      const bool several = entry->items().size() > 1;
      const std::string path =
          fmt::format("option.{}.{}{}", option.name, entry->key, several ? "." + step : "");
      const Setting item = as_table(*each, kind);
      option.items.push_back(ItemReader(item, path, quantities).item(kind, selectors));
      option.items.back().label = own_name != nullptr ? own_name->value()
                                  : several           ? fmt::format("{} {}", entry->key, step)
                                                      : entry->key;
    }
  }
  settle_storage(option, table);
  return option;
}

}  // namespace bqworth
