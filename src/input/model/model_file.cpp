#include "input/model/model_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/number.hpp"
#include "core/text.hpp"
#include "input/model/option.hpp"
#include "input/paths.hpp"
#include "input/scenario/scenario_keys.hpp"
#include "input/sources.hpp"

namespace bqworth {
namespace {

constexpr std::size_t most_options = 1000;

void check_top_keys(const Setting& root) {
  const std::vector<std::string> keys{
      "title",         "description", "scenarios", "region", "measurements",
      "columns",       "by",          "within",    "pass",   "horizon",
      "discount_rate", "workload",    "inputs",    "column", "option"};
  for (const Setting& setting : root.children) {
    if (std::ranges::count(keys, setting.key) > 0) continue;
    if (setting.key == "queries" || setting.key == "growth") {
      setting.refuse("is not a key of the model itself",
                     fmt::format("Put it under [workload]: its key is workload.{}", setting.key));
    }
    const std::optional<std::string> likely = nearest(setting.key, scenario_keys());
    if (!likely || (nearest(setting.key, keys) && setting.key != "discount")) continue;
    if (*likely == "name") setting.refuse("is not a key of a model", "Did you mean \"title\"?");
    setting.refuse(
        "is not a key of a model",
        fmt::format("For the scenario key {0}, use a scenario file or --set {0}=VALUE", *likely));
  }
  root.allow_only(keys, "a model");
}

void check_not_misplaced(const Setting& table) {
  table.refuse_misplaced({"horizon", "discount_rate", "scenarios", "measurements", "title"});
}

Currency common_currency(const std::vector<Scenario>& scenarios) {
  const Currency& first = scenarios.front().currency;
  const bool shared = std::ranges::all_of(
      scenarios, [&](const Scenario& scenario) { return scenario.currency == first; });
  return shared ? first : Currency{""};
}

void read_options(Model& model, const Setting& root, ModelQuantities& quantities) {
  const Setting* options = root.find("option");
  const std::size_t count = options != nullptr ? options->items().size() : 0;
  if (count < 2 || count > most_options) {
    throw InputError(options != nullptr ? options->origin : root.origin,
                     fmt::format("the model has {}", counted(count, "option")),
                     "Give from 2 to 1,000, each under [[option]], with today's state first");
  }
  std::optional<Column> column;
  if (const Setting* block = root.find("column")) {
    check_not_misplaced(*block);
    column.emplace(TableReader{*block, "column", quantities, "column "});
  }
  for (const Setting* table : options->items()) {
    check_not_misplaced(*table);
    Option option = read_option(*table, quantities, column ? &*column : nullptr, model);
    if (std::ranges::count(model.options, option.name, &Option::name) > 0) {
      table->find("name")->refuse("is the name of two options", "Give each its own");
    }
    model.options.push_back(std::move(option));
  }
  if (model.measured_volume &&
      std::ranges::none_of(model.options.front().items, [](const CostItem& item) {
        return item.kind == ItemKind::query && item.job && item.job->selector;
      })) {
    throw InputError(
        model.measured_volume->origin,
        "the volume is to be measured, but the first option's query picks no jobs",
        "Give it a variant or a filter, such as query = { where = \"table=shop.orders\" }");
  }
}

// The cells of a fitted column are read as numbers, so a filter on it must spell 0.50 as 0.5 too.
void respell_filters_on_fits(std::vector<JobSelector>& selectors) {
  for (JobSelector& selector : selectors) {
    for (JobFilter& filter : selector.filters) {
      if (std::ranges::count(selectors, std::optional(filter.key), &JobSelector::fit) == 0)
        continue;
      const double number = plain_number(filter.value).value_or(unknown);
      if (known(number)) filter.value = fmt::format("{}", number);
    }
  }
}

bool measures_volume(const Setting* workload) {
  const Setting* queries = workload != nullptr ? workload->find("queries") : nullptr;
  return queries != nullptr && lower_case(trimmed(queries->text)) == "measured";
}

// If --set replaces a measured volume, the queries keep their measured shares of it.
void read_workload(Model& model, const TableReader& workload, bool measured_in_file) {
  check_not_misplaced(workload.table);
  workload.table.allow_only({"queries", "growth", "history", "waiting_rate"}, "the workload");
  workload.read(model.growth, "growth", measure::growth());
  workload.read(model.waiting_rate, "waiting_rate", measure::hourly_rate());
  const bool typed = !measures_volume(&workload.table);
  if (typed) workload.read(model.volume, "queries", measure::volume());
  if (typed && !measured_in_file) {
    if (workload.has("history"))
      workload.table.find("history")->refuse("is only for a measured volume",
                                             "Remove it, or write queries = \"measured\"");
    return;
  }
  MeasuredVolume& measured = model.measured_volume.emplace(
      MeasuredVolume{workload.table.required("queries", "\"measured\"").origin});
  if (const Setting* history = workload.table.find("history"))
    measured.history = std::max(exact_quantity(*history, measure::period()), unit::hour / 60);
}

GivenFigure::Notation notation_of(const GivenFigure& figure) {
  using enum GivenFigure::Notation;
  const std::string typed = lower_case(trimmed(figure.typed));
  if (typed.find('%') != std::string::npos) return percent;
  const bool decimal = std::ranges::any_of(std::array{"kb", "mb", "gb", "tb", "pb"},
                                           [&](const char* unit) { return typed.ends_with(unit); });
  return decimal ? decimal_size : plain;
}

std::optional<JobKey> key_at(const Setting& root, std::string_view name) {
  const Setting* setting = root.find(name);
  if (setting == nullptr) return std::nullopt;
  return grouping_key(setting->value(), setting->origin);
}

}  // namespace

ModelFile::ModelFile(const std::string& path, Sources& sources)
    : root_(parse_toml(sources.text(path), path == "-" ? "standard input" : path)),
      measured_in_file_(measures_volume(root_.find("workload"))) {
  check_top_keys(root_);
}

ModelFile ModelFile::with(const std::vector<Override>& overrides) const {
  ModelFile changed = *this;
  for (const Override& change : overrides) change.apply_to(changed.root_);
  check_top_keys(changed.root_);
  return changed;
}

std::vector<Setting> ModelFile::scenarios() const {
  std::vector<Setting> references;
  if (const Setting* list = root_.find("scenarios")) {
    for (const Setting* item : list->items()) references.push_back(*item);
  }
  return references;
}

std::string ModelFile::region() const {
  const Setting* region = root_.find("region");
  return region != nullptr ? region->value() : "";
}

std::vector<std::string> ModelFile::measurements(const Sources& sources) const {
  std::vector<std::string> paths;
  if (const Setting* list = root_.find("measurements")) {
    for (const Setting* item : list->items())
      paths.push_back(existing_path_named_by(*item, sources));
  }
  return paths;
}

std::vector<std::string> ModelFile::columns() const {
  const Setting* list = root_.find("columns");
  return list != nullptr ? list->values() : std::vector<std::string>();
}

Model ModelFile::model(const std::vector<Scenario>& scenarios) const {
  const Setting* inputs = root_.find("inputs");
  if (inputs != nullptr && inputs->kind != Setting::Kind::table) {
    inputs->refuse("is not a table", "Write [inputs], and under it NAME = VALUE");
  }
  if (inputs != nullptr) check_not_misplaced(*inputs);
  ModelQuantities quantities(common_currency(scenarios), inputs);

  Model model;
  const Setting* title = root_.find("title");
  model.title = title != nullptr ? title->value() : stem_of(root_.origin.source);
  if (const Setting* text = root_.find("description")) model.description = trimmed(text->value());
  model.grouping = {key_at(root_, "by"), key_at(root_, "within"), key_at(root_, "pass")};
  const TableReader top{root_, "", quantities};
  top.read(model.horizon, "horizon", measure::horizon());
  top.read(model.discount_rate, "discount_rate", measure::discount_rate());
  if (const Setting* workload = root_.find("workload"))
    read_workload(model, {*workload, "workload", quantities}, measured_in_file_);
  read_options(model, root_, quantities);
  respell_filters_on_fits(model.selectors);

  const Setting* files = root_.find("measurements");
  if (!model.selectors.empty() && (files == nullptr || files->items().empty())) {
    throw InputError(model.selectors.front().origin,
                     "this item picks measured jobs, but the model names no file of them",
                     "Add measurements = [\"runs.csv\"] at the top");
  }
  model.figures = quantities.figures();
  for (GivenFigure& figure : model.figures) figure.notation = notation_of(figure);
  model.input_names = quantities.names;
  const std::vector<std::string> unused = quantities.unused_inputs();
  for (const std::string& name : unused) {
    if (const Setting* input = inputs->find(name); input->origin.line == 0) {
      input->refuse("is not an input that the model uses", "Check the name under [inputs]");
    }
  }
  if (!unused.empty()) {
    model.notes.push_back(
        {"unused-input", fmt::format("Nothing uses these inputs: {}.", listed(unused))});
  }
  return model;
}

}  // namespace bqworth
