// The columns are those of Google's references for each view. Records and arrays are flattened and
// times are epoch milliseconds, as bq's CSV has no nesting and drops fractions of a second.
#include "input/exports/queries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace bqworth {
namespace {

constexpr std::string_view jobs_sql = R"(SELECT
  job_id, parent_job_id, project_id, '{region}' AS location, user_email,
  job_type, statement_type, priority, state, cache_hit, error_result.reason AS error_reason,
  reservation_id, edition, continuous,
  UNIX_MILLIS(start_time) AS start_ms, UNIX_MILLIS(end_time) AS end_ms,
  total_slot_ms, total_bytes_billed, total_bytes_processed,
  (SELECT SUM(s.shuffle_output_bytes) FROM UNNEST(job_stages) AS s) AS shuffle_bytes,
  (SELECT SUM(s.shuffle_output_bytes_spilled) FROM UNNEST(job_stages) AS s) AS spilled_bytes,
  (SELECT STRING_AGG(CONCAT(t.project_id, '.', t.dataset_id, '.', t.table_id), ',')
   FROM UNNEST(j.referenced_tables) AS t) AS referenced_tables,
  CONCAT(j.destination_table.project_id, '.', j.destination_table.dataset_id, '.',
    j.destination_table.table_id) AS destination_table,
  (SELECT CONCAT('[', STRING_AGG(FORMAT('[%d,%d]', p.elapsed_ms, p.total_slot_ms), ','), ']')
   FROM UNNEST(j.timeline) AS p) AS timeline,
  query_info.query_hashes.normalized_literals AS query_hash,{text}
  TO_JSON_STRING(labels) AS labels
FROM {schema}.JOBS{scope} AS j
WHERE creation_time >= TIMESTAMP_SUB(CURRENT_TIMESTAMP(), INTERVAL {days} DAY)
)";

constexpr std::string_view timeline_sql = R"(SELECT
  job_id, parent_job_id, project_id, '{region}' AS location, user_email,
  job_type, statement_type, state, cache_hit, error_result.reason AS error_reason,
  reservation_id, edition,
  UNIX_MILLIS(period_start) AS period_start, period_slot_ms,
  UNIX_MILLIS(job_start_time) AS start_ms, UNIX_MILLIS(job_end_time) AS end_ms,
  total_bytes_billed, total_bytes_processed
FROM {schema}.JOBS_TIMELINE{scope}
WHERE job_creation_time >= TIMESTAMP_SUB(CURRENT_TIMESTAMP(), INTERVAL {days} DAY)
)";

constexpr std::string_view storage_sql = R"(SELECT
  project_id, '{region}' AS location, table_schema, table_name, table_type, deleted,
  table_deletion_reason, UNIX_MILLIS(creation_time) AS creation_time,
  active_logical_bytes, long_term_logical_bytes, active_physical_bytes, long_term_physical_bytes,
  time_travel_physical_bytes, fail_safe_physical_bytes{settings}
FROM {schema}.TABLE_STORAGE{scope}
{join})";

// SCHEMATA_OPTIONS lists only what has been set, and has no view for an organisation.
constexpr std::string_view settings_sql = R"(,
  IFNULL(billing_model, 'LOGICAL') AS storage_billing_model, max_time_travel_hours)";
constexpr std::string_view settings_join = R"(LEFT JOIN (
  SELECT schema_name,
    MAX(IF(option_name = 'storage_billing_model', TRIM(option_value, '"'), NULL)) AS billing_model,
    MAX(IF(option_name = 'max_time_travel_hours', TRIM(option_value, '"'), NULL))
      AS max_time_travel_hours
  FROM {}.SCHEMATA_OPTIONS
  GROUP BY schema_name
) ON schema_name = table_schema
)";

constexpr std::string_view reservations_sql = R"(SELECT
  reservation_id, edition, UNIX_MILLIS(period_start) AS period_start,
  slot_capacity, IFNULL(period_autoscale_slot_seconds, 0) AS period_autoscale_slot_seconds
FROM {schema}.RESERVATIONS_TIMELINE AS r
WHERE r.period_start >= TIMESTAMP_SUB(CURRENT_TIMESTAMP(), INTERVAL {days} DAY)
)";

// A total holds jobs that every billing rule treats alike. The id is a digest of the row's keys, so
// overlapping exports count once; whole hours keep such rows equal. A script may run for a day.
constexpr std::string_view summary_sql = R"(WITH
  bounds AS (
    SELECT TIMESTAMP_SUB(latest, INTERVAL {days} DAY) AS earliest, latest
    FROM (SELECT TIMESTAMP_TRUNC(CURRENT_TIMESTAMP(), HOUR) AS latest)),
  jobs AS (
    SELECT
      TIMESTAMP_TRUNC(IFNULL(end_time, latest), HOUR) AS end_hour, project_id, job_type, statement_type,
      reservation_id, edition, cache_hit, error_result.reason AS error_reason, {by} AS extra,
      IFNULL(REGEXP_EXTRACT(job_id,
        'materialized_view_refresh|search_index|vector_index|cdc_background'), '') AS prefix,
      IFNULL(continuous, FALSE) AS continuous,
      FORMAT('%t', (SIGN(total_bytes_billed), SIGN(total_bytes_processed), SIGN(total_slot_ms),
        total_bytes_processed < 10485760 * GREATEST(1, ARRAY_LENGTH(referenced_tables)))) AS meters,
      start_time, IFNULL(end_time, latest) AS end_time, total_slot_ms, total_bytes_billed, total_bytes_processed,
      GREATEST(1, ARRAY_LENGTH(referenced_tables)) AS table_count
    FROM {schema}.JOBS{scope}, bounds
    WHERE creation_time >= TIMESTAMP_SUB(CURRENT_TIMESTAMP(), INTERVAL {days_before} DAY)
      AND IF(state = 'DONE', end_time >= earliest AND end_time < latest, continuous)
      AND IFNULL(statement_type, '') != 'SCRIPT'),
  seconds AS (
    SELECT period_start AS moment, project_id, job_type, reservation_id, {by} AS extra,
      period_slot_ms
    FROM {schema}.JOBS_TIMELINE{scope}, bounds
    WHERE job_creation_time >= TIMESTAMP_SUB(CURRENT_TIMESTAMP(), INTERVAL {days_before} DAY)
      AND period_slot_ms > 0 AND period_start >= earliest AND period_start < latest
      AND IFNULL(statement_type, '') != 'SCRIPT')
SELECT
  CONCAT(prefix, TO_HEX(MD5(FORMAT('%T', (end_hour, job_type, statement_type, reservation_id,
    edition, cache_hit, error_reason, extra, meters, continuous))))) AS job_id,
  COUNT(*) AS job_count, project_id, '{region}' AS location, job_type, reservation_id,{extra}
  statement_type, edition, cache_hit, error_reason, continuous,
  UNIX_MILLIS(MIN(start_time)) AS start_ms, UNIX_MILLIS(MAX(end_time)) AS end_ms,
  SUM(total_slot_ms) AS total_slot_ms, SUM(total_bytes_billed) AS total_bytes_billed,
  SUM(total_bytes_processed) AS total_bytes_processed, SUM(table_count) AS referenced_table_count,
  NULL AS period_start, NULL AS period_slot_ms
FROM jobs
GROUP BY end_hour, project_id, job_type, statement_type, reservation_id, edition, cache_hit,
  error_reason, extra, prefix, meters, continuous
UNION ALL
SELECT
  TO_HEX(MD5(FORMAT('%T', (moment, job_type, reservation_id, extra)))),
  0, project_id, '{region}', job_type, reservation_id,{extra_again}
  NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL,
  UNIX_MILLIS(moment), SUM(period_slot_ms)
FROM seconds
GROUP BY moment, project_id, job_type, reservation_id, extra
)";

struct ExtraColumn {
  std::string value = "''";
  std::string in_totals;
  std::string in_seconds;
};

ExtraColumn extra_column(const std::optional<JobKey>& key) {
  if (!key) return {};
  const bool label = key->kind == JobKey::Kind::label;
  std::string heading = (label ? "label_" : "") + key->name;
  std::ranges::replace(heading, '-', '_');
  return {
      label ? fmt::format("(SELECT l.value FROM UNNEST(labels) AS l WHERE l.key = '{}')", key->name)
            : key->name,
      fmt::format("\n  extra AS {},", heading), " extra,"};
}

}  // namespace

std::string sql_of(const ExportQuery& query) {
  const std::string project = query.project.empty() ? "" : fmt::format("`{}`.", query.project);
  const std::string schema = fmt::format("{}`region-{}`.INFORMATION_SCHEMA", project, query.region);
  const ExtraColumn extra = extra_column(query.by);
  constexpr std::array texts{jobs_sql, timeline_sql, storage_sql, reservations_sql, summary_sql};
  return fmt::format(fmt::runtime(texts.at(static_cast<std::size_t>(query.what))),
                     fmt::arg("schema", schema), fmt::arg("region", query.region),
                     fmt::arg("days", query.days), fmt::arg("days_before", query.days + 2),
                     fmt::arg("scope", query.organisation ? "_BY_ORGANIZATION" : ""),
                     fmt::arg("text", query.query_text ? " query," : ""),
                     fmt::arg("settings", query.organisation ? "" : settings_sql),
                     fmt::arg("join", query.organisation ? "" : fmt::format(settings_join, schema)),
                     fmt::arg("by", extra.value), fmt::arg("extra", extra.in_totals),
                     fmt::arg("extra_again", extra.in_seconds));
}

std::string command_of(const ExportQuery& query, std::string_view file) {
  return fmt::format(
      "bq --quiet --format=csv --location={}{} \\\n"
      "  query --use_legacy_sql=false --max_rows=2000000000 > {} <<'SQL'\n{}SQL\n",
      query.region, query.project.empty() ? "" : " --project_id=" + query.project, file,
      sql_of(query));
}

}  // namespace bqworth
