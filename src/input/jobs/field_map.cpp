#include "input/jobs/field_map.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "input/jobs/column_option.hpp"
#include "input/jobs/query_owners.hpp"
#include "input/jobs/records/text_hash.hpp"

namespace bqworth::jobs {
namespace {

using records::plain_name;
using records::spells;

// A name that implies a unit, such as billed_mib, is not the field's own.
std::optional<Field> field_called(std::string_view word, const std::vector<FieldName>& names) {
  const std::string plain = plain_name(word);
  for (const FieldName& name : names) {
    if (name.source != Source::rows) break;
    if (name.field < Field::mark && name.scale == 1 && spells(name.path, plain)) return name.field;
  }
  return std::nullopt;
}

bool is_needed(Field field, const FieldMap& map) {
  const auto any_key = [&](auto test) {
    return std::any_of(map.keys.begin(), map.keys.end(), test);
  };
  if (any_key([&](const KeyPlan& plan) { return plan.field == field; })) return true;
  switch (field) {
    case Field::user_email:
    case Field::priority:
    case Field::query_hash:
    case Field::destination:
      return false;
    case Field::query:
      return any_key([](const KeyPlan& plan) {
        return plan.field == Field::node_id || plan.key.kind == JobKey::Kind::query;
      });
    case Field::destination_project:
    case Field::destination_dataset:
    case Field::destination_id:
      return is_needed(Field::destination, map);
    case Field::table_project:
    case Field::table_dataset:
    case Field::table_id:
      return any_key([](const KeyPlan& plan) { return plan.field == Field::tables; });
    case Field::label_key:
    case Field::label_value:
      return any_key([](const KeyPlan& plan) { return plan.key.kind == JobKey::Kind::label; });
    case Field::created:
    case Field::timing:
      return map.details.times;
    case Field::continuous:
    case Field::secured:
    case Field::progress:
    case Field::job_count:
    case Field::period_slot_ms:
    case Field::period_start:
      return map.details.history;
    case Field::shuffled:
    case Field::spilled:
    case Field::stages:
      return map.details.shuffle;
    default:
      return true;
  }
}

[[noreturn]] void refuse_field(const ColumnOption& option) {
  std::vector<std::string> fields;
  for (auto field = std::size_t{0}; field < static_cast<std::size_t>(Field::timing); ++field) {
    fields.push_back(name_of(static_cast<Field>(field)));
  }
  throw InputError({"--column"}, fmt::format("{} is not a field of a job", in_quotes(option.field)),
                   suggestion(option.field, fields));
}

// The header "gb_billed" without a unit would be read as bytes.
void refuse_missing_unit(const ColumnOption& option, const FieldName& mapped,
                         const std::vector<FieldName>& names) {
  if (mapped.path != option.header) return;
  const std::string plain = plain_name(mapped.path);
  for (const FieldName& name : names) {
    if (name.field != mapped.field || name.scale == 1 || !spells(name.path, plain)) continue;
    throw InputError({"--column"}, fmt::format("{} needs its unit", in_quotes(option.header)),
                     fmt::format("Write {}={}:UNIT", option.field, option.header));
  }
}

std::vector<KeyPlan> plan_keys(const JobRequest& request, const std::vector<FieldName>& names,
                               records::Schema& schema) {
  std::vector<JobKey> keys = request.keys;
  keys.insert(keys.end(), request.numeric_keys.begin(), request.numeric_keys.end());
  for (const JobFilter& filter : request.filters) keys.push_back(filter.key);
  if (std::ranges::count(request.keys, query_hash_key()) > 0)
    std::ranges::copy(owner_keys(), std::back_inserter(keys));
  std::vector<KeyPlan> plans;
  for (const JobKey& key : keys) {
    const auto same = [&](const KeyPlan& plan) { return plan.key == key; };
    if (std::any_of(plans.begin(), plans.end(), same)) continue;
    KeyPlan& plan = plans.emplace_back(KeyPlan{key, std::nullopt});
    plan.numeric = std::ranges::count(request.numeric_keys, key) > 0;
    if (key.kind == JobKey::Kind::label) plan.slot = schema.add("label_" + key.name);
    if (key.is_plan()) plan = {key, Field::stages, schema.add(key.name)};
    if (key.kind == JobKey::Kind::query) plan.field = Field::query_hash;
    if (key.holds_tables()) {
      plan.field = key.kind == JobKey::Kind::table ? Field::tables : Field::destination;
      if (key.kind == JobKey::Kind::table && !key.name.empty()) plan.slot = schema.add(key.name);
    }
    if (key.kind != JobKey::Kind::column) continue;
    plan.field = field_called(key.name, names);
    if (!plain_name(key.name).empty()) plan.slot = schema.add(key.name);
  }
  return plans;
}

}  // namespace

FieldMap::FieldMap(const JobRequest& request)
    : side_records(request.side_records), details(request.details) {
  const std::vector<FieldName> names = field_names();
  keys = plan_keys(request, names, schema);
  details.times =
      details.times || std::ranges::count(request.filters, day_key(), &JobFilter::key) > 0;

  const auto bind = [&](const FieldName& name) {
    const records::Slot slot = schema.add(name.path);
    if (name.field < Field::tables_read || name.field == Field::period_slot_ms) {
      schema.mark_as_figure(slot);
    }
    for (auto& by_slot : bindings) by_slot.resize(schema.size());
    marked.resize(schema.size());
    if (name.field == Field::mark) marked[slot] = name.source;
    bindings[static_cast<std::size_t>(name.source)][slot].push_back(
        {name.field, static_cast<std::uint32_t>(scales.size())});
    scales.push_back(name.scale);
    return slot;
  };

  for (const std::string& text : request.columns) {
    const ColumnOption option = ColumnOption::parse(text);
    if (const std::optional<Field> field = field_called(option.field, names)) {
      const FieldName name = option.as_name_of(*field);
      refuse_missing_unit(option, name, names);
      mapped.push_back({name.path, bind(name)});
      continue;
    }
    const auto key = std::find_if(keys.begin(), keys.end(), [&](const KeyPlan& plan) {
      return spells(plan.key.text(), plain_name(option.field));
    });
    if (key == keys.end()) refuse_field(option);
    key->slot = schema.add(option.header);
    mapped.push_back({option.header, key->slot});
  }
  for (const KeyPlan& plan : keys) {
    if (plan.numeric && plan.slot != records::Schema::root) schema.mark_as_figure(plan.slot);
  }
  for (const FieldName& name : names) {
    if (!is_needed(name.field, *this)) continue;
    // A column that the user has mapped means only what the user said.
    const auto taken = [&](const MappedColumn& column) {
      return name.source == Source::rows && spells(name.path, schema[column.slot].plain);
    };
    if (std::none_of(mapped.begin(), mapped.end(), taken) || name.field >= Field::created)
      bind(name);
  }
  for (records::Slot slot = 0; slot < schema.size(); ++slot) {
    const auto term = [&](char mark) { return records::text_hash(std::to_string(slot) + mark); };
    shape_terms.push_back({term('-'), term('+')});
  }
}

std::string name_of(Field field) {
  for (FieldName& name : field_names()) {
    if (name.field == field) return std::move(name.path);
  }
  return {};
}

}  // namespace bqworth::jobs
