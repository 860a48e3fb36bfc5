"""`bill --by KEY --scenario on-demand` in Polars: bill_polars.py FILE_OR_FOLDER KEY"""
import json
import pathlib
import sys
import time

import polars as pl
from polars import col

MIB = 1 << 20
FIGURES = ("total_slot_ms", "total_bytes_billed", "total_bytes_processed")
TEXTS = ("job_id", "parent_job_id", "project_id", "location", "job_type", "statement_type", "state",
         "error_reason", "reservation_id", "referenced_tables")


def scan(path, key):
    """The rows, with their group as `name`."""
    label = key.removeprefix("label:") if key.startswith("label:") else ""
    schema = {**dict.fromkeys(TEXTS, pl.String), "cache_hit": pl.Boolean}
    if path.suffix == ".csv":
        rows = pl.scan_csv(path, infer_schema=False,
                           schema_overrides={**schema, **dict.fromkeys(FIGURES, pl.Int64)})
        value = col("labels").str.extract(f'"key":"{label}","value":"([^"]*)"')
    else:
        labels = pl.List(pl.Struct({"key": pl.String, "value": pl.String}))
        schema |= {**dict.fromkeys(FIGURES, pl.String), "labels": labels}
        rows = pl.scan_ndjson(path / "*" if path.is_dir() else path, schema=schema)
        rows = rows.with_columns(col(FIGURES).cast(pl.Int64))
        value = col("labels").list.filter(pl.element().struct["key"] == label).list.first()
        value = value.struct["value"]
    return rows.with_columns(name=value if label else col(key))


def bill(path, key):
    # Ids are hashed to 64 bits, as bqworth's are, so that repeats and scripts are settled on integers.
    scope = col("project_id").hash(1) ^ col("location").hash(2)
    given, processed = col("total_bytes_billed"), col("total_bytes_processed")
    free = col("cache_hit") | (col("job_type") != "QUERY") | (col("error_reason") != "stopped")
    tables = col("referenced_tables").str.count_matches(",", literal=True) + 1
    billed = (pl.when(free).then(0)
              .when((given > 0) | col("reservation_id").is_null() | (processed == 0)).then(given)
              .otherwise(MIB * pl.max_horizontal((processed + MIB - 1) // MIB, 10 * tables)))
    jobs = scan(path, key).filter(col("state") == "DONE").select(
        col("name").cast(pl.Categorical), id=col("job_id").hash() ^ scope, billed=billed,
        parent=pl.when(col("parent_job_id").is_not_null()).then(col("parent_job_id").hash() ^ scope),
        script=col("statement_type").eq_missing("SCRIPT"), slot_ms="total_slot_ms",
    ).unique("id").collect(engine="streaming").lazy()

    scripts, statements = jobs.filter("script"), jobs.filter(col("parent").is_not_null())
    inherited = statements.join(scripts.select(parent="id", owner="name"), "parent", how="left")
    parts = (jobs.filter(col("parent").is_null() & ~col("script")),
             inherited.with_columns(pl.coalesce("name", "owner")),
             scripts.join(statements, left_on="id", right_on="parent", how="anti"))
    return pl.concat(part.select("name", "slot_ms", "billed") for part in parts).group_by("name").agg(
        pl.len(), col("slot_ms").sum(), col("billed").sum() / 2**40 * 6.25).collect().rows()


start = time.perf_counter()
groups = bill(pathlib.Path(sys.argv[1]), sys.argv[2])
print(json.dumps({"seconds": time.perf_counter() - start, "groups": groups}))
