#include "input/jobs/table_names.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "input/jobs/job_texts.hpp"
#include "input/jobs/records/split.hpp"

namespace bqworth::jobs {
namespace {

using NameParts = std::array<std::string_view, 3>;

// A part may be a whole name: a resource's path, "`p`.`d`.`t`" from dbt, or "p:d.t" from bq.
std::string table_name(NameParts parts) {
  for (const std::string_view path : {parts[0], parts[2]}) {
    if (!path.starts_with("projects/")) continue;
    parts = {part_after(path, "projects/"), part_after(path, "datasets/"),
             part_after(path, "tables/")};
  }
  if (parts[2].find('.') != std::string_view::npos) parts[0] = parts[1] = "";
  std::string name;
  for (const std::string_view part : parts) {
    if (!name.empty() && !part.empty()) name += '.';
    name += part;
  }
  std::erase(name, '`');
  // The moment of a snapshot, or a partition.
  name.erase(std::ranges::find_if(name, [](char sign) { return sign == '@' || sign == '$'; }),
             name.end());
  const std::size_t colon = name.rfind(':');
  if (colon != std::string::npos && std::ranges::count(name.substr(colon), '.') == 1)
    name[colon] = '.';
  return name;
}

// Results, scripts and sessions get a dataset named by "_" and a digest. A user's own dataset may
// start with "_" too.
bool is_anonymous(std::string_view name) {
  constexpr std::size_t shortest_digest = 32;
  const std::vector<std::string_view> parts = records::split(name, '.');
  if (parts.size() < 2 || !parts[parts.size() - 2].starts_with('_')) return false;
  std::string_view dataset = parts[parts.size() - 2].substr(1);
  if (dataset.starts_with("script")) dataset.remove_prefix(std::string_view("script").size());
  return dataset == "SESSION" ||
         (dataset.size() >= shortest_digest &&
          dataset.find_first_not_of(hex_digits) == std::string_view::npos) ||
         (parts.back().starts_with("anon") && !parts.back().starts_with("anonym"));
}

// Empty for a record or a list.
std::string_view plain_text(const JobRecord& record, Field field) {
  const bool plain =
      record.has(field) && record.raw()[record.slot(field)].kind < records::Cell::Kind::object;
  return plain ? record.text(field) : "";
}

}  // namespace

std::vector<std::string> tables(const JobRecord& record) {
  std::vector<std::string> names;
  const std::string_view text = plain_text(record, Field::tables);
  if (!text.empty() && !text.starts_with('[') && !text.starts_with('{')) {
    for (const std::string_view name : records::split(text, table_separator))
      names.push_back(table_name({"", "", trimmed(name)}));
  } else if (record.has(Field::tables) &&
             record.raw()[record.slot(Field::tables)].kind != records::Cell::Kind::object) {
    for (const auto& item : record.items(Field::tables, {"projectid", "datasetid", "tableid"}))
      names.push_back(table_name({item[0].text, item[1].text, item[2].text}));
  } else if (const std::string_view id = plain_text(record, Field::table_id); !id.empty()) {
    names.push_back(
        table_name({record.text(Field::table_project), record.text(Field::table_dataset), id}));
  }
  std::erase(names, "");
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

std::string destination(const JobRecord& record) {
  const std::string_view id = plain_text(
      record, record.has(Field::destination_id) ? Field::destination_id : Field::destination);
  if (id.empty()) return "";
  const std::string name = table_name(
      {record.text(Field::destination_project), record.text(Field::destination_dataset), id});
  return is_anonymous(name) ? "" : name;
}

}  // namespace bqworth::jobs
