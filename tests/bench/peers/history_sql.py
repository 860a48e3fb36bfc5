"""The benchmark's jobs in DuckDB, each once, with a script's statements in place of the script."""
import duckdb

TYPES = {
    "job_id": "VARCHAR", "parent_job_id": "VARCHAR", "project_id": "VARCHAR", "location": "VARCHAR",
    "job_type": "VARCHAR", "statement_type": "VARCHAR", "state": "VARCHAR", "cache_hit": "BOOLEAN",
    "error_reason": "VARCHAR", "reservation_id": "VARCHAR", "start_ms": "BIGINT", "end_ms": "BIGINT",
    "total_slot_ms": "BIGINT", "total_bytes_billed": "BIGINT", "total_bytes_processed": "BIGINT",
    "referenced_tables": "VARCHAR"}

# Ids are hashed to 64 bits, as bqworth's are, so that repeats and scripts are settled on integers.
SETTLED = """
WITH records AS (
  SELECT
    hash(job_id, project_id, location) AS id,
    CASE WHEN parent_job_id IS NOT NULL THEN hash(parent_job_id, project_id, location) END AS parent,
    coalesce(statement_type = 'SCRIPT', false) AS script, {columns},
    CASE
      WHEN cache_hit OR job_type != 'QUERY' OR error_reason != 'stopped' THEN 0
      WHEN total_bytes_billed > 0 OR reservation_id IS NULL OR total_bytes_processed = 0
        THEN total_bytes_billed
      ELSE 1048576 * greatest((total_bytes_processed + 1048575) // 1048576,
                              10 * len(string_split(referenced_tables, ',')))
    END AS billed
  FROM {source} WHERE state = 'DONE'),
jobs AS MATERIALIZED (SELECT DISTINCT ON (id) * FROM records),
statements AS NOT MATERIALIZED (FROM jobs WHERE parent IS NOT NULL),
scripts AS NOT MATERIALIZED (FROM jobs WHERE script),
settled AS (
  FROM jobs WHERE parent IS NULL AND NOT script
  UNION ALL SELECT j.* {inherited} FROM statements j LEFT JOIN scripts s ON j.parent = s.id
  UNION ALL FROM scripts s ANTI JOIN statements j ON j.parent = s.id)
"""


def source(path):
    if path.suffix != ".csv":
        columns = {**TYPES, "labels": "STRUCT(key VARCHAR, value VARCHAR)[]"}
        return f"read_ndjson('{path / '*' if path.is_dir() else path}', columns = {columns})"
    with open(path) as file:
        columns = {name: TYPES.get(name, "VARCHAR") for name in file.readline().strip().split(",")}
    return f"""read_csv('{path}', auto_detect = false, header = true, quote = '"', escape = '"',
                        columns = {columns})"""


def ask(path, columns, query, inherited=""):
    """Runs `query` on the table `settled`, which has `billed` and `columns`."""
    settled = SETTLED.format(source=source(path), columns=columns, inherited=inherited)
    return duckdb.connect(config={"preserve_insertion_order": False}).execute(settled + query)
