"""A synthetic job as each source would write it."""
import datetime
import json

compact = json.JSONEncoder(separators=(",", ":")).encode


def label_list(job):
    return [{"key": key, "value": value} for key, value in job.labels]


def without_nulls(record):
    return {name: value for name, value in record.items() if value is not None}


def as_text(number):
    return None if number is None else str(number)


def table_names(job):
    return [name.split(".") for name in (job.referenced_tables or "").split(",") if name]


def exported(job):
    """As `bq extract` writes JSON: integers are strings, and nulls are left out."""
    row = {name: str(value) if type(value) is int else value
           for name, value in zip(job._fields, job) if value is not None}
    row["labels"] = label_list(job)
    return row


def csv_row(job):
    return job._replace(cache_hit=str(job.cache_hit).lower(), labels=compact(label_list(job)))


def rest(job):
    return {
        "kind": "bigquery#job", "id": f"{job.project_id}:US.{job.job_id}",
        "user_email": job.user_email,
        "jobReference": {"projectId": job.project_id, "jobId": job.job_id, "location": "US"},
        "configuration": {"jobType": job.job_type, "labels": dict(job.labels),
                          "query": {"query": job.query, "useLegacySql": False}},
        "status": without_nulls(
            {"state": job.state, "errorResult": job.error_reason and {"reason": job.error_reason}}),
        "statistics": without_nulls({
            "creationTime": str(job.start_ms - 80), "startTime": str(job.start_ms),
            "endTime": str(job.end_ms), "totalSlotMs": as_text(job.total_slot_ms),
            "parentJobId": job.parent_job_id, "reservation_id": job.reservation_id,
            "query": without_nulls({
                "statementType": job.statement_type, "cacheHit": job.cache_hit,
                "referencedTables": [dict(zip(("projectId", "datasetId", "tableId"), name))
                                     for name in table_names(job)],
                "totalBytesBilled": as_text(job.total_bytes_billed),
                "totalBytesProcessed": as_text(job.total_bytes_processed)})})}


def rfc_3339(ms):
    moment = datetime.datetime(1970, 1, 1) + datetime.timedelta(milliseconds=ms)
    return moment.isoformat(timespec="milliseconds") + "Z"


def audit(job):
    def name(job_id):
        return job_id and f"projects/{job.project_id}/jobs/{job_id}"

    stats = without_nulls({
        "createTime": rfc_3339(job.start_ms - 80), "startTime": rfc_3339(job.start_ms),
        "endTime": rfc_3339(job.end_ms), "totalSlotMs": as_text(job.total_slot_ms),
        "parentJobName": name(job.parent_job_id),
        "reservation": job.reservation_id and "projects/admin/locations/US/reservations/etl",
        "queryStats": without_nulls({
            "cacheHit": job.cache_hit or None,
            "referencedTables": ["projects/{}/datasets/{}/tables/{}".format(*name)
                                 for name in table_names(job)],
            "totalBilledBytes": as_text(job.total_bytes_billed or None),
            "totalProcessedBytes": as_text(job.total_bytes_processed or None)})})
    config = {"type": "IMPORT" if job.job_type == "LOAD" else "QUERY", "labels": dict(job.labels),
              "queryConfig": without_nulls({"query": job.query, "statementType": job.statement_type})}
    status = without_nulls({"jobState": "DONE", "errorResult": job.error_reason and {"code": 3}})
    change = {"after": "DONE", "job": {"jobName": name(job.job_id), "jobConfig": config,
                                       "jobStatus": status, "jobStats": stats}}
    return {"protoPayload": {"@type": "type.googleapis.com/google.cloud.audit.AuditLog",
                             "authenticationInfo": {"principalEmail": job.user_email},
                             "serviceName": "bigquery.googleapis.com",
                             "metadata": {"jobChange": change}},
            "resource": {"type": "bigquery_project", "labels": {"location": "US"}},
            "timestamp": rfc_3339(job.end_ms), "severity": "INFO"}


TIMELINE_HEADER = ("job_id parent_job_id project_id location user_email job_type statement_type "
                   "state cache_hit error_reason reservation_id start_ms end_ms total_bytes_billed "
                   "total_bytes_processed period_start period_slot_ms").split()


def timeline_rows(job):
    seconds = range(job.start_ms // 1000, job.end_ms // 1000 + 1)
    flat = csv_row(job)
    same = [getattr(flat, name) for name in TIMELINE_HEADER[:-2]]
    return ([*same, 1000 * second, (job.total_slot_ms or 0) // len(seconds)] for second in seconds)
