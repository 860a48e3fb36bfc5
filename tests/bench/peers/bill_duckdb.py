"""`bill --by KEY --scenario on-demand` in DuckDB: bill_duckdb.py FILE_OR_FOLDER KEY"""
import json
import pathlib
import sys
import time

import history_sql


def group_of(path, key):
    if not key.startswith("label:"):
        return key
    name = key.removeprefix("label:")
    if path.suffix == ".csv":
        return f"""nullif(split_part(split_part(labels, '"key":"{name}","value":"', 2), '"', 1), '')"""
    return f"list_filter(labels, lambda label: label.key = '{name}')[1].value"


def bill(path, key):
    return history_sql.ask(
        path, f"{group_of(path, key)} AS name, total_slot_ms",
        "SELECT name, count(*), sum(total_slot_ms), sum(billed) / 2 ** 40 * 6.25 "
        "FROM settled GROUP BY name",
        inherited="REPLACE (coalesce(j.name, s.name) AS name)").fetchall()


start = time.perf_counter()
groups = bill(pathlib.Path(sys.argv[1]), sys.argv[2])
print(json.dumps({"seconds": time.perf_counter() - start, "groups": groups}))
