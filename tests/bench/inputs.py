"""The benchmark's synthetic files. Each is written when it is first needed, and then kept."""
import csv
import gzip
import itertools
import random
import sys

import formats
import jobs

MILLION = 1_000_000


def rows(count, **shape):
    return itertools.chain.from_iterable(jobs.history(count, **shape))


def json_lines(path, records, open_file=open):
    with open_file(path, "wt") as file:
        file.writelines(formats.compact(record) + "\n" for record in records)


def json_array(path, records):
    with open(path, "w") as file:
        for number, record in enumerate(records):
            file.write(("," if number else "[") + formats.compact(record))
        file.write("]")


def table(path, header, records):
    with open(path, "w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(itertools.chain([header], records))


def shards(path, count=16):
    path.mkdir(exist_ok=True)
    records = map(formats.exported, rows(MILLION))
    for number in range(count):
        part = records if number == count - 1 else itertools.islice(records, MILLION // count)
        json_lines(path / f"{number:012}.json.gz", part,
                   lambda name, mode: gzip.open(name, mode, compresslevel=6))


def stored_tables(path):
    draw = random.Random(1)

    def row(number):
        active, old = (int(draw.lognormvariate(21, 3)) for _ in range(2))
        dataset = number % 5000
        ratio = 1.2 + dataset % 9
        return (f"acme-{dataset % 12}", "us", f"dataset_{dataset}", f"table_{number}", "BASE TABLE",
                "false", active, old, int(1.1 * active / ratio), int(old / ratio),
                int(0.1 * active / ratio), int(0.1 * active / ratio))

    table(path, ("project_id location table_schema table_name table_type deleted "
                 "active_logical_bytes long_term_logical_bytes active_physical_bytes "
                 "long_term_physical_bytes time_travel_physical_bytes "
                 "fail_safe_physical_bytes").split(), map(row, range(MILLION)))


def comparisons(path):
    draw = random.Random(1)
    table(path, "comparison variant pass slot_ms billed_bytes elapsed_ms".split(),
          ((f"c{number}", variant, run, int(draw.lognormvariate(10, 0.3)), (number + 20) << 20,
            int(draw.lognormvariate(7, 0.2)))
           for number in range(1000) for run in range(6) for variant in "ab"))


def dbt_results(seed):
    draw = random.Random(seed)

    def node(number):
        billed = number % 997 + draw.choices((10, 60), (9, 1))[0] << 20
        slot_ms = int(1000 * (number % 31 + 1) * draw.lognormvariate(0, 0.2))
        return {"unique_id": f"model.shop.m{number}", "status": "success", "execution_time": 2,
                "compiled_code": f"SELECT {number}" + ", total" * 50,
                "adapter_response": {"code": "MERGE", "bytes_billed": billed, "slot_ms": slot_ms}}

    return lambda path: path.write_text(formats.compact({"results": list(map(node, range(10_000)))}))


def fifty_options(path):
    text = """workload = { queries = "500 to 2000 / month", growth = "5% to 30%" }
[[option]]
name = "today"
query = { billed = "50 to 70 GiB", slot_ms = "800000 to 1000000" }
"""
    for number in range(49):
        text += f"""[[option]]
name = "design {number}"
query = {{ like = "today", slot_ratio = "0.5 to 0.9", billed_ratio = "0.{20 + number} to 0.9" }}
refresh = {{ billed = "100 GiB", slot_ms = 2000000, every = "{number + 1} hours" }}
storage = {{ logical = "200 GiB" }}
once = {{ hours = "5 to {10 + number}", hourly_rate = 100 }}
"""
    path.write_text(text)


def exported(count, **shape):
    return lambda path: json_lines(path, map(formats.exported, rows(count, **shape)))


WRITERS = {
    "small.jsonl": exported(200),
    "thin.jsonl": exported(MILLION // 10),
    "jobs.jsonl": exported(MILLION),
    "jobs.csv": lambda path: table(path, jobs.Job._fields, map(formats.csv_row, rows(MILLION))),
    "shards": shards,
    "ten-million.jsonl": exported(10 * MILLION),
    "groups.jsonl": exported(MILLION, users=100_000),
    "180-days.jsonl": exported(MILLION, days=180),
    "array.json": lambda path: json_array(path, map(formats.exported, rows(2 * MILLION))),
    "rest.jsonl": lambda path: json_lines(path, map(formats.rest, rows(MILLION))),
    "audit.jsonl": lambda path: json_lines(path, map(formats.audit, rows(MILLION))),
    "timeline.csv": lambda path: table(path, formats.TIMELINE_HEADER, itertools.chain.from_iterable(
        map(formats.timeline_rows, rows(MILLION // 4)))),
    "tables.csv": stored_tables,
    "comparisons.csv": comparisons,
    "before.json": dbt_results(1),
    "after.json": dbt_results(2),
    "options.toml": fifty_options,
}


def path_of(folder, name):
    path = folder / name
    if not path.exists():
        print(f"writing {path}", file=sys.stderr)
        folder.mkdir(parents=True, exist_ok=True)
        unfinished = folder / f".{name}"
        WRITERS[name](unfinished)
        unfinished.rename(path)
    return path
