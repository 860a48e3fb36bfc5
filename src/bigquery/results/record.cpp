#include "bigquery/results/record.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bigquery/json_fields.hpp"
#include "bigquery/names.hpp"

namespace bqworth::bigquery {
namespace {

// Jobs other than runs are written under this key, so that `compare` and `decide` skip them.
constexpr const char* support_key = "support_job";

// Builds a JSON object, leaving out values that are empty or unknown.
struct Fields {
  Json json = Json::object();

  void put(const char* key, const std::string& text) {
    if (!text.empty()) json[key] = text;
  }
  void put(const char* key, double number) {
    if (known(number)) json[key] = std::llround(number);
  }
  void put(const char* key, Instant instant) { put(key, instant.time_since_epoch().count()); }
  template <Dimension D>
  void put(const char* key, Quantity<D> quantity) {
    put(key, quantity.count());
  }
};

std::size_t count_at(const Json& json, const char* key) {
  return static_cast<std::size_t>(std::fmax(number_at(json, key), 0));
}

Json stage_json(const PlanStage& stage) {
  Fields fields;
  fields.put("name", stage.name);
  fields.put("records_read", stage.records_read);
  fields.put("records_written", stage.records_written);
  fields.put("slot_ms", stage.slot_time);
  fields.put("shuffle_output_bytes", stage.shuffled);
  fields.put("shuffle_output_bytes_spilled", stage.spilled);
  return fields.json;
}

Json job_json(const JobFacts& job) {
  Fields fields;
  fields.put("job_id", job.id);
  fields.put("statement_type", job.statement_type);
  fields.put("slot_ms", job.slot_time);
  fields.put("billed_bytes", job.billed);
  if (!known(job.billed)) fields.json["billed_bytes"] = nullptr;
  fields.put("processed_bytes", job.processed);
  fields.put("elapsed_ms", job.elapsed());
  fields.put("creation_ms", job.created);
  fields.put("start_ms", job.start);
  fields.put("end_ms", job.end);
  fields.put("maximum_bytes_billed", job.cap);
  fields.put("statement_byte_budget", job.statement_cap);
  fields.json["cache_hit"] = job.cache_hit;
  fields.json["reservation_id"] = job.reservation.empty() ? Json() : Json(job.reservation);
  fields.put("edition", job.edition);
  if (job.failure) {
    fields.put("error_reason", job.failure->reason);
    fields.put("error_message", job.failure->message);
  }
  if (!job.tables.empty()) fields.json["referenced_tables"] = job.tables;
  for (const PlanStage& stage : job.stages) fields.json["job_stages"].push_back(stage_json(stage));
  if (job.statement_count > 0) fields.json["child_count"] = job.statement_count;
  for (const JobFacts& child : job.statements) fields.json["children"].push_back(job_json(child));
  return fields.json;
}

// Reads back only the fields that the budget and a resume need.
JobFacts job_in(const Json& json) {
  JobFacts job;
  job.id = text_at(json, "job_id");
  job.done = true;
  job.statement_type = text_at(json, "statement_type");
  job.slot_time = SlotTime(number_at(json, "slot_ms"));
  job.billed = Bytes(number_at(json, "billed_bytes"));
  job.start = Instant(Instant::duration(number_at(json, "start_ms")));
  job.end = Instant(Instant::duration(number_at(json, "end_ms")));
  job.cap = Bytes(number_at(json, "maximum_bytes_billed"));
  job.statement_cap = Bytes(number_at(json, "statement_byte_budget"));
  job.reservation = text_at(json, "reservation_id");
  job.edition = text_at(json, "edition");
  if (json.contains("error_reason"))
    job.failure = {text_at(json, "error_reason"), text_at(json, "error_message")};
  job.statement_count = count_at(json, "child_count");
  for (const Json& child : list_at(json, "children")) job.statements.push_back(job_in(child));
  return job;
}

const char* number_key(Purpose purpose) { return purpose == Purpose::run ? "pass" : "statement"; }

}  // namespace

std::string StepName::id() const {
  return digest_of(fmt::format("{} {}:{} {}:{} {} {} {}", id_of(purpose), comparison.size(),
                               comparison, variant.size(), variant, number, sql_hash, setup_hash));
}

std::string StepName::text() const {
  switch (purpose) {
    case Purpose::run:
      return fmt::format("{} / {}, pass {}", comparison, variant, number);
    case Purpose::check:
      return fmt::format("the check of {} / {}", comparison, variant);
    case Purpose::set_up:
      return fmt::format("set-up {}", number);
    case Purpose::tear_down:
      return fmt::format("tear-down {}", number);
    case Purpose::probe:
      return "the probe for a reservation";
    case Purpose::stray:
      break;
  }
  return "a job of an earlier suite";
}

std::string header_line(const ResultsHeader& header) {
  return line_of({{"bqworth_results", ResultsHeader::this_format},
                  {"id", header.id},
                  {"project_id", header.project},
                  {"location", header.location}});
}

std::optional<ResultsHeader> header_in(std::string_view line) {
  const Json json = Json::parse(line, nullptr, false);
  ResultsHeader header{number_at(json, "bqworth_results"), text_at(json, "id"),
                       text_at(json, "project_id"), text_at(json, "location")};
  if (!known(header.format)) return std::nullopt;
  return header;
}

std::string record_line(const JobRecord& record, const ResultsHeader& header) {
  const StepName& step = record.step;
  Fields fields;
  fields.json["sequence"] = record.sequence;
  fields.json["purpose"] = id_of(step.purpose);
  fields.put("comparison", step.comparison);
  fields.put("variant", step.variant);
  if (step.number > 0) fields.json[number_key(step.purpose)] = step.number;
  fields.put("sql_hash", step.sql_hash);
  fields.put("setup_hash", step.setup_hash);
  if (record.rows) {
    fields.put("row_count", record.rows->count);
    fields.put("fingerprint", record.rows->fingerprint);
  }
  for (const auto& [id, least] : record.foreseen) {
    fields.json["foreseen"].push_back(
        {{"step", id},
         {"bytes", std::llround(least.in_all.count())},
         {"statement_bytes", std::llround(least.by_statement.count())}});
  }
  fields.put("project_id", header.project);
  fields.put("location", header.location);
  if (step.purpose == Purpose::run) {
    fields.json.update(job_json(record.job));
  } else {
    fields.json[support_key] = job_json(record.job);
  }
  return line_of(fields.json);
}

std::optional<JobRecord> record_in(std::string_view line) {
  const Json json = Json::parse(line, nullptr, false);
  const auto* id = std::ranges::find(purpose_ids, text_at(json, "purpose"));
  if (id == purpose_ids.end()) return std::nullopt;
  const auto purpose = static_cast<Purpose>(id - purpose_ids.begin());
  JobRecord record{
      count_at(json, "sequence"),
      {purpose, text_at(json, "comparison"), text_at(json, "variant"),
       count_at(json, number_key(purpose)), text_at(json, "sql_hash"), text_at(json, "setup_hash")},
      job_in(purpose == Purpose::run ? json : at_path(json, support_key)),
      std::nullopt};
  if (json.contains("fingerprint"))
    record.rows = {text_at(json, "row_count"), text_at(json, "fingerprint")};
  for (const Json& least : list_at(json, "foreseen")) {
    record.foreseen[text_at(least, "step")] = {Bytes(number_at(least, "bytes")),
                                               Bytes(number_at(least, "statement_bytes"))};
  }
  if (record.sequence == 0 || record.job.id.empty()) return std::nullopt;
  return record;
}

}  // namespace bqworth::bigquery
