// The names are those of Google's references for INFORMATION_SCHEMA.JOBS, the REST Job,
// BigQueryAuditMetadata and AuditData, and of dbt-bigquery's adapter response.
#include "input/jobs/field_names.hpp"

#include <span>
#include <string_view>

#include "core/units.hpp"
#include "input/jobs/records/split.hpp"

namespace bqworth::jobs {
namespace {
// Its own namespace, as the short names of the fields would clash with those of functions.
namespace field_tables {

using enum Field;

struct Names {
  Field field;
  std::string_view paths;  // with spaces between them
};

constexpr Names row_names[] = {
    {slot_ms, "slot_ms total_slot_ms slot_millis slot_milliseconds slot_time_ms"},
    {billed, "billed_bytes total_bytes_billed bytes_billed total_billed_bytes"},
    {processed, "processed_bytes total_bytes_processed bytes_processed total_processed_bytes"},
    {elapsed, "elapsed_ms"},
    {shuffled, "shuffle_bytes shuffle_output_bytes"},
    {spilled, "spilled_bytes shuffle_output_bytes_spilled"},
    {tables_read, "referenced_table_count"},
    {job_count, "job_count"},
    {period_slot_ms, "period_slot_ms"},
    {created, "creation_time creation_ms ts"},
    {start, "start_time start_ms start_time_ms job_start_time"},
    {end, "end_time end_ms end_time_ms job_end_time"},
    {period_start, "period_start period_start_ms"},
    {job_id, "job_id"},
    {parent_job_id, "parent_job_id"},
    {project_id, "project_id"},
    {location, "location job_location"},
    {place, "region job_region location_id dataset_location data_location processing_location"},
    {place, "bq_location bq_region query_location"},
    {reservation, "reservation_id reservation reservation_name"},
    {edition, "edition"},
    {job_type, "job_type"},
    {statement_type, "statement_type"},
    {state, "state"},
    {cache_hit, "cache_hit"},
    {dry_run, "dry_run"},
    {continuous, "continuous"},
    {accuracy, "total_bytes_processed_accuracy"},
    {error, "error_result"},
    {error_reason, "error_reason error_result.reason"},
    {error_message, "error_message error_result.message"},
    {user_email, "user_email"},
    {priority, "priority"},
    {query, "query sql"},
    {query_hash, "query_hash query_info.query_hashes.normalized_literals normalized_literals"},
    {destination, "destination_table writes"},
    {destination_project, "destination_project_id destination_project"},
    {destination_dataset, "destination_dataset_id destination_dataset"},
    {node_id, "node_id"},
    {table_project, "referenced_tables.project_id referenced_table.project_id"},
    {table_project, "referenced_project_id table_project_id project_id_1"},
    {table_dataset, "referenced_tables.dataset_id referenced_table.dataset_id"},
    {table_dataset, "referenced_dataset_id dataset_id"},
    {table_id, "referenced_tables.table_id referenced_table.table_id table_id referenced_table"},
    {label_key, "labels.key label.key key"},
    {label_value, "labels.value label.value value"},
    {labels, "labels"},
    {tables, "referenced_tables table"},
    {stages, "job_stages"},
    {progress, "timeline"},
    {log_entry, "protoPayload protopayload_auditlog"},
    {timeline, "period_slot_ms period_start"},
    {table_row, "dataset_id table_id"},
    {reply, "kind"},
    {list, "jobs results entries"},
    {next_page, "nextPageToken"},
    {dbt_arguments, "args"},
};

constexpr Names rest_names[] = {
    {mark, "jobReference.jobId jobReference.projectId statistics.creationTime"},
    {mark, "statistics.query.totalBytesProcessed"},
    {slot_ms, "statistics.totalSlotMs statistics.query.totalSlotMs"},
    {billed, "statistics.query.totalBytesBilled"},
    {processed, "statistics.query.totalBytesProcessed statistics.totalBytesProcessed"},
    {created, "statistics.creationTime"},
    {start, "statistics.startTime"},
    {end, "statistics.endTime"},
    {job_id, "jobReference.jobId"},
    {parent_job_id, "statistics.parentJobId"},
    {project_id, "jobReference.projectId"},
    {location, "jobReference.location"},
    {reservation, "statistics.reservation_id"},
    {edition, "statistics.edition"},
    {job_type, "configuration.jobType statistics.load statistics.copy statistics.extract"},
    {statement_type, "statistics.query.statementType"},
    {state, "status.state state"},
    {cache_hit, "statistics.query.cacheHit"},
    {dry_run, "configuration.dryRun"},
    {accuracy, "statistics.query.totalBytesProcessedAccuracy"},
    {error_reason, "status.errorResult.reason errorResult.reason"},
    {error_message, "status.errorResult.message errorResult.message"},
    {user_email, "user_email"},
    {priority, "configuration.query.priority"},
    {query, "configuration.query.query"},
    {query_hash, "statistics.query.queryInfo.queryHashes.normalizedLiterals"},
    {labels, "configuration.labels"},
    {tables, "statistics.query.referencedTables"},
    {stages, "statistics.query.queryPlan"},
    {progress, "statistics.query.timeline"},
    {continuous, "configuration.query.continuous"},
    {secured, "statistics.rowLevelSecurityStatistics.rowLevelSecurityApplied"},
    {secured, "statistics.dataMaskingStatistics.dataMaskingApplied"},
    {destination, "configuration.query.destinationTable statistics.query.ddlTargetTable"},
    {destination, "configuration.load.destinationTable configuration.copy.destinationTable"},
};

// A response to jobs.query. It has no job if BigQuery ran the query without one.
constexpr Names response_names[] = {
    {mark, "jobComplete"},
    {complete, "jobComplete"},
    {slot_ms, "totalSlotMs"},
    {billed, "totalBytesBilled"},
    {processed, "totalBytesProcessed"},
    {created, "creationTime"},
    {start, "startTime"},
    {end, "endTime"},
    {job_id, "queryId"},
    {location, "location"},
    {cache_hit, "cacheHit"},
};

// Under the job of a log entry. A sink's table holds the metadata as JSON in a string.
constexpr std::string_view audit_jobs[] = {
    "protoPayload.metadata.jobChange.job.",
    "protoPayload.metadata.jobInsertion.job.",
    "protopayload_auditlog.metadataJson.jobChange.job.",
    "protopayload_auditlog.metadataJson.jobInsertion.job.",
};
constexpr Names audit_names[] = {
    {mark, "jobName"},
    {slot_ms, "jobStats.totalSlotMs"},
    {billed, "jobStats.queryStats.totalBilledBytes"},
    {processed, "jobStats.queryStats.totalProcessedBytes"},
    {created, "jobStats.createTime"},
    {start, "jobStats.startTime"},
    {end, "jobStats.endTime"},
    {job_id, "jobName"},
    {parent_job_id, "jobStats.parentJobName"},
    {reservation, "jobStats.reservation"},
    {job_type, "jobConfig.type"},
    {statement_type, "jobConfig.queryConfig.statementType"},
    {state, "jobStatus.jobState"},
    {cache_hit, "jobStats.queryStats.cacheHit"},
    {error_reason, "jobStatus.errorResult.code"},
    {error_message, "jobStatus.errorResult.message"},
    {priority, "jobConfig.queryConfig.priority"},
    {query, "jobConfig.queryConfig.query"},
    {labels, "jobConfig.labels"},
    {tables, "jobStats.queryStats.referencedTables"},
    {destination, "jobConfig.queryConfig.destinationTable jobConfig.loadConfig.destinationTable"},
    {destination, "jobConfig.tableCopyConfig.destinationTable"},
};

constexpr std::string_view legacy_audit_jobs[] = {
    "protoPayload.serviceData.jobCompletedEvent.job.",
    "protopayload_auditlog.servicedata_v1_bigquery.jobCompletedEvent.job.",
};
constexpr Names legacy_audit_names[] = {
    {mark, "jobName.jobId"},
    {slot_ms, "jobStatistics.totalSlotMs"},
    {billed, "jobStatistics.totalBilledBytes"},
    {processed, "jobStatistics.totalProcessedBytes"},
    {tables_read, "jobStatistics.totalTablesProcessed"},
    {created, "jobStatistics.createTime"},
    {start, "jobStatistics.startTime"},
    {end, "jobStatistics.endTime"},
    {job_id, "jobName.jobId"},
    {project_id, "jobName.projectId"},
    {location, "jobName.location"},
    {reservation, "jobStatistics.reservation"},
    {job_type, "jobConfiguration.load jobConfiguration.tableCopy jobConfiguration.extract"},
    {statement_type, "jobConfiguration.query.statementType"},
    {state, "jobStatus.state"},
    {dry_run, "jobConfiguration.dryRun"},
    {error_reason, "jobStatus.error.code"},
    {error_message, "jobStatus.error.message"},
    {priority, "jobConfiguration.query.queryPriority"},
    {query, "jobConfiguration.query.query"},
    {labels, "jobConfiguration.labels"},
    {tables, "jobStatistics.referencedTables"},
    {destination, "jobConfiguration.query.destinationTable jobConfiguration.load.destinationTable"},
    {destination, "jobConfiguration.tableCopy.destinationTable"},
};

constexpr Names log_entry_names[] = {
    {location, "resource.labels.location"},
    {user_email, "protoPayload.authenticationInfo.principalEmail"},
    {user_email, "protopayload_auditlog.authenticationInfo.principalEmail"},
};

constexpr Names dbt_names[] = {
    {mark, "adapter_response adapter_response.job_id"},
    {slot_ms, "adapter_response.slot_ms"},
    {billed, "adapter_response.bytes_billed"},
    {processed, "adapter_response.bytes_processed"},
    {job_id, "adapter_response.job_id"},
    {project_id, "adapter_response.project_id"},
    {location, "adapter_response.location"},
    {statement_type, "adapter_response.code"},
    {query, "compiled_code"},
    {timing, "timing"},
    {node_id, "unique_id"},
    {destination, "relation_name"},
    {node_status, "status"},
};

void add(std::vector<FieldName>& all, Source source, std::span<const Names> table,
         std::string_view root = {}) {
  for (const auto& [field, paths] : table) {
    for (const std::string_view path : records::split(paths, ' ')) {
      const std::string whole = std::string(root).append(path);
      all.push_back({source, field, whole});
      if (field != destination) continue;
      all.push_back({source, destination_project, whole + ".project_id"});
      all.push_back({source, destination_dataset, whole + ".dataset_id"});
      all.push_back({source, destination_id, whole + ".table_id"});
    }
  }
}

struct UnitName {
  std::string word;
  double scale;
};

// The names that users give to columns which they have rescaled, such as billed_mib.
void add_rescaled(std::vector<FieldName>& all) {
  // "GB" may be 10^9 or 2^30 bytes in a user's own query, which differ by 7%.
  const UnitName sizes[] = {{"kib", unit::kib.count()},
                            {"mib", unit::mib.count()},
                            {"gib", unit::gib.count()},
                            {"tib", unit::tib.count()},
                            {"kb", unknown},
                            {"mb", unknown},
                            {"gb", unknown},
                            {"tb", unknown},
                            {"gigabytes", unknown},
                            {"terabytes", unknown}};
  for (const auto& [field, noun] : {std::pair{billed, "billed"}, {processed, "processed"}}) {
    for (const auto& [word, scale] : sizes) {
      all.push_back({Source::rows, field, noun + word, scale});
      all.push_back({Source::rows, field, word + noun, scale});
      all.push_back({Source::rows, field, "total" + word + noun, scale});
    }
  }
  const UnitName times[] = {{"ms", 1},     {"s", 1e3},        {"sec", 1e3},     {"seconds", 1e3},
                            {"min", 60e3}, {"minutes", 60e3}, {"hours", 3600e3}};
  for (const auto& [word, scale] : times) {
    for (const char* noun : {"elapsed", "duration", "runtime"}) {
      all.push_back({Source::rows, elapsed, noun + word, scale});
    }
    if (word == "s") continue;  // "slots" is a count
    for (const char* noun : {"slot", "totalslot"}) {
      all.push_back({Source::rows, slot_ms, noun + word, scale});
    }
  }
}

std::vector<FieldName> all_names() {
  std::vector<FieldName> all;
  add(all, Source::rows, row_names);
  add_rescaled(all);
  add(all, Source::rest, rest_names);
  add(all, Source::rest, response_names);
  for (const auto root : audit_jobs) add(all, Source::audit, audit_names, root);
  add(all, Source::audit, log_entry_names);
  for (const auto root : legacy_audit_jobs)
    add(all, Source::legacy_audit, legacy_audit_names, root);
  add(all, Source::legacy_audit, log_entry_names);
  add(all, Source::dbt, dbt_names);
  all.push_back({Source::dbt, elapsed, "execution_time", unit::wall_second.count()});
  return all;
}

}  // namespace field_tables
}  // namespace

std::vector<FieldName> field_names() { return field_tables::all_names(); }

}  // namespace bqworth::jobs
