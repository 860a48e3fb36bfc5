#include "input/jobs/job_texts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "input/jobs/dbt_nodes.hpp"
#include "input/jobs/plan_texts.hpp"
#include "input/jobs/records/fault.hpp"
#include "input/jobs/records/number.hpp"
#include "input/jobs/table_names.hpp"

namespace bqworth::jobs {
namespace {

using records::Cell;
constexpr auto none = std::string_view::npos;
constexpr records::Record::ItemNames label_members{"key", "value"};

// "EU" and "europe-west6" are locations of BigQuery's; "EMEA" and "us-east-1" are not.
bool looks_like_location(std::string_view text) {
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  if (is_word(text, "US") || is_word(text, "EU")) return true;
  if (text.starts_with("aws-") || text.starts_with("azure-")) return true;
  return std::ranges::count(text, '-') == 1 && is_digit(text.back()) &&
         text.find_first_of("0123456789") > text.find('-') + 1;
}

// The location in "project:location.name", as reservations and the console's job ids have it.
std::string_view location_inside(std::string_view name) {
  const std::size_t colon = name.rfind(':');
  const std::size_t dot = name.rfind('.');
  if (colon != none && dot != none && colon < dot) return name.substr(colon + 1, dot - colon - 1);
  return part_after(name, "locations/");
}

std::string_view location(const JobRecord& record) {
  const auto bare = [&](Field field) {
    const std::string_view text = record.text(field);
    return text.substr(text.starts_with("region-") ? 7 : 0);  // as the view's name has it
  };
  if (record.has(Field::location)) return bare(Field::location);
  if (const std::string_view own = location_inside(reservation(record)); !own.empty()) return own;
  if (looks_like_location(bare(Field::place))) return bare(Field::place);
  const std::string_view in_id = location_inside(record.text(Field::job_id));
  return looks_like_location(in_id) ? in_id : "";
}

void append_reservation(std::string_view name, std::string& out) {
  const std::string_view own = part_after(name, "reservations/");
  if (own.empty()) {
    out += name;
    return;
  }
  out +=
      fmt::format("{}:{}.{}", part_after(name, "projects/"), part_after(name, "locations/"), own);
}

bool append_label(const JobRecord& record, std::string_view name, std::string& out) {
  const auto is_name = [&](std::string_view key) {
    return key.size() == name.size() && (key == name || lower_case(key) == lower_case(name));
  };
  if (is_name(record.text(Field::label_key)) && record.mentions(Field::label_value)) {
    out += record.text(Field::label_value);
    return true;
  }
  for (const auto& item : record.items(Field::labels, label_members)) {
    if (!is_name(record.raw().text(item[0]))) continue;
    out += record.raw().text(item[1]);
    return true;
  }
  return false;
}

// Whether the record has a place for the field, even an empty one.
bool has_place_for(const JobRecord& record, Field field) {
  return record.mentions(field) || (field == Field::tables && record.mentions(Field::table_id)) ||
         (field == Field::destination && record.mentions(Field::destination_id));
}

bool append_as_written(const JobRecord& record, const KeyPlan& plan, std::string& out) {
  if (plan.key.kind == JobKey::Kind::label && append_label(record, plan.key.name, out)) return true;
  if (plan.key.kind == JobKey::Kind::query) {
    const std::string_view name = record.text(Field::query);
    if (!name.empty() && is_one_word(name)) {
      const std::string_view hash = record.text(Field::query_hash);
      out += hash.empty() ? std::string(name) : plan.key.cell_of({name, hash});
      return true;
    }
  }
  const bool has_column = record.raw()[plan.slot].kind != Cell::Kind::absent;
  // A column of the user's own may be called "joins" or "reads".
  if (plan.field && !(has_column && plan.key.kind == JobKey::Kind::table)) {
    const std::size_t start = out.size();
    append_field(record, *plan.field, out);
    if (out.size() > start || has_place_for(record, *plan.field)) return true;
  }
  if (has_column) out += record.raw().text(plan.slot);
  return has_column;
}

// Rewrites the number that `out` holds from `start` on.
void make_plain_number(const JobRecord& record, const JobKey& key, std::size_t start,
                       std::string& out) {
  const std::string written = out.substr(start);
  out.resize(start);
  if (written.empty() || records::is_null_word(written)) return;
  const auto number = records::parse_number(written, record.raw().decimal_mark(), false);
  if (!number) {
    throw records::Fault(
        fmt::format("{} is {}, which is not a number", key.text(), in_quotes(written)),
        "Write the number alone, or leave it empty");
  }
  out += fmt::format("{}", *number);
}

}  // namespace

std::string_view part_after(std::string_view name, std::string_view collection) {
  if (!name.starts_with("projects/")) return {};
  std::size_t at = 0;
  while (at != none && !name.substr(at).starts_with(collection)) {
    at = name.find('/', name.find('/', at) + 1);  // over one collection and its member
    if (at != none) ++at;
  }
  if (at == none) return {};
  name.remove_prefix(at + collection.size());
  return name.substr(0, name.find('/'));
}

std::string_view job_id(const JobRecord& record, Field field) {
  const std::string_view name = record.text(field);
  const std::string_view id = part_after(name, "jobs/");
  if (!id.empty()) return id;
  // The console writes "project:US.id". An id itself has neither a colon nor a dot.
  const std::size_t colon = name.find(':');
  return colon != none && name.find('.', colon) != none ? name.substr(name.rfind('.') + 1) : name;
}

std::string_view project(const JobRecord& record) {
  const std::string_view own = record.text(Field::project_id);
  return own.empty() ? part_after(record.text(Field::job_id), "projects/") : own;
}

std::string_view reservation(const JobRecord& record) {
  const std::string_view name = record.text(Field::reservation);
  const bool without = is_word(name, "UNRESERVED") || is_word(name, "ON_DEMAND") ||
                       is_word(name, "DEFAULT-PIPELINE");
  return without ? std::string_view() : name;
}

std::string_view job_type(const JobRecord& record) {
  if (!record.has(Field::job_type)) return "QUERY";
  // Where a source has no such field, the name of the record that holds the details says it.
  const records::Slot slot = record.slot(Field::job_type);
  const bool details = record.raw()[slot].kind == Cell::Kind::object;
  const std::string_view type = details ? record.raw().name(slot) : record.text(Field::job_type);
  if (is_word(type, "LOAD") || is_word(type, "IMPORT")) return "LOAD";
  if (is_word(type, "EXTRACT") || is_word(type, "EXPORT")) return "EXTRACT";
  if (is_word(type, "COPY") || is_word(type, "TABLECOPY")) return "COPY";
  return type;
}

void append_field(const JobRecord& record, Field field, std::string& out) {
  const std::size_t start = out.size();
  switch (field) {
    case Field::job_id:
    case Field::parent_job_id:
      out += job_id(record, field);
      break;
    case Field::project_id:
      out += project(record);
      break;
    case Field::location:
      for (const char letter : location(record)) out += lower_case(letter);
      break;
    case Field::reservation:
      append_reservation(reservation(record), out);
      break;
    case Field::job_type:
      if (record.source() != Source::rows || record.has(field)) out += job_type(record);
      break;
    case Field::statement_type:  // dbt writes "CREATE TABLE"
      out += record.text(field);
      std::replace(out.begin() + static_cast<std::ptrdiff_t>(start), out.end(), ' ', '_');
      break;
    case Field::cache_hit:
    case Field::dry_run:
      if (record.source() != Source::rows || record.mentions(field)) {
        out += record.flag(field) ? "true" : "false";
      }
      break;
    case Field::priority:
      out += record.text(field);
      if (std::string_view(out).substr(start).starts_with("QUERY_")) out.erase(start, 6);
      break;
    case Field::tables:
      for (const std::string& name : tables(record)) {
        if (out.size() > start) out += table_separator;
        out += name;
      }
      break;
    case Field::destination:
      out += destination(record);
      break;
    case Field::node_id:
      out += record.has(field) ? record.text(field) : node_in_comment(record.text(Field::query));
      break;
    default:
      out += record.text(field);
  }
}

bool append_key(const JobRecord& record, const KeyPlan& plan, std::string& out) {
  if (plan.key.is_plan()) return append_plan(record, plan, out);
  const std::size_t start = out.size();
  if (!append_as_written(record, plan, out)) return false;
  if (plan.numeric) make_plain_number(record, plan.key, start, out);
  // Pasted text has no-break spaces, which would make two groups of one name.
  constexpr std::string_view no_break = "\u00A0";
  std::size_t at = out.find(no_break, start);
  if (at == none) return true;
  for (; at != none; at = out.find(no_break, at)) out.erase(at, 1)[at] = ' ';
  const std::string value(trimmed(std::string_view(out).substr(start)));
  out.resize(start);
  out += value;
  return true;
}

std::vector<std::string> keys_on_offer(const JobRecord& record) {
  std::vector<std::string> keys;
  if (record.source() == Source::rows || record.source() == Source::dbt)
    keys = record.raw().names();
  if (record.source() != Source::rows) {
    keys.insert(keys.end(), {"job_id", "project_id", "location", "job_type", "statement_type"});
    if (record.source() != Source::dbt) {
      keys.insert(keys.end(), {"user_email", "reservation_id", "priority", "cache_hit", "query"});
    }
  }
  try {
    for (const auto& item : record.items(Field::labels, label_members)) {
      keys.push_back(JobKey{JobKey::Kind::label, std::string(item[0].text)}.text());
    }
  } catch (const records::Fault&) {
    // Labels that cannot be read matter only to someone who asks for one.
  }
  return keys;
}

}  // namespace bqworth::jobs
