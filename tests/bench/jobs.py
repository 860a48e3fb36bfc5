"""Synthetic jobs: busier by day and on weekdays, with heavy tails, scripts and repeats."""
import math
import random
from typing import NamedTuple

FIRST_MS = 1_772_352_000_000  # 2026-03-01, midnight in Pacific time
DAY_MS = 86_400_000
MIB = 1 << 20
TEAMS = ("analytics", "billing", "finance", "fraud", "growth", "logistics", "marketing", "ml",
         "platform", "product", "search", "support")
SQL = (
    'SELECT id, "{n}" AS batch\nFROM `shop.orders_{t}`\nWHERE status = \'paid\' AND total > {n}',
    "-- daily totals\nSELECT day, SUM(amount)\nFROM mart.sales_{t}\nWHERE day >= '2026-03-01'\n"
    "GROUP BY 1 LIMIT {n}",
    'SELECT JSON_VALUE(body, "$.user.id"), COUNT(*)\nFROM raw.events_{t}\n'
    'WHERE REGEXP_CONTAINS(path, r"^/v{n}/\\w+")\nGROUP BY 1\nORDER BY 2 DESC',
    "SELECT * FROM ops.status_{t} LIMIT {n}",
)


class Job(NamedTuple):
    """The columns of `bqworth sql jobs --query-text` that fit about 550 bytes of JSON."""
    job_id: str
    parent_job_id: str | None
    project_id: str
    location: str
    user_email: str
    job_type: str
    statement_type: str | None
    priority: str
    state: str
    cache_hit: bool
    error_reason: str | None
    reservation_id: str | None
    start_ms: int
    end_ms: int
    total_slot_ms: int | None
    total_bytes_billed: int | None
    total_bytes_processed: int | None
    referenced_tables: str | None
    query: str | None
    labels: tuple


def query(draw, start, users):
    team = int(len(TEAMS) * draw.random() ** 1.5)
    elapsed = 100 + int(min(draw.lognormvariate(8, 1.4), 3_600_000))
    processed = 1 + int(draw.lognormvariate(20, 2.5))
    labels = (("env", "prod"), ("team", TEAMS[team]))[draw.random() < 0.6:]
    tables = [f"acme.mart.t{n}" for n in draw.sample(range(100), draw.choice((1, 1, 1, 2)))]
    return Job(
        f"job_{draw.getrandbits(108):027x}", None, f"acme-{TEAMS[team]}", "us",
        f"user{draw.randrange(users)}@example.com", "QUERY", "SELECT", "INTERACTIVE", "DONE",
        False, None, None, start, start + elapsed,
        int(elapsed * min(draw.lognormvariate(4, 1.3), 4000)),
        max(-(-processed // MIB), 10 * len(tables)) * MIB, processed, ",".join(tables),
        draw.choice(SQL).format(n=draw.randrange(10_000), t=draw.randrange(100)),
        labels if draw.random() < 0.95 else ())


def script(draw, parent, users):
    """Statements without labels of their own, and then the parent, which repeats their figures."""
    statements, start = [], parent.start_ms
    for number in range(draw.randrange(2, 6)):
        statements.append(query(draw, start, users)._replace(
            job_id=f"script_{parent.job_id}_{number}", parent_job_id=parent.job_id,
            project_id=parent.project_id, user_email=parent.user_email, labels=()))
        start = statements[-1].end_ms
    meters = ("total_slot_ms", "total_bytes_billed", "total_bytes_processed")
    totals = {meter: sum(getattr(each, meter) for each in statements) for meter in meters}
    return [*statements, parent._replace(statement_type="SCRIPT", end_ms=start, **totals)]


def of_some_kind(draw, job, users):
    kind = draw.random()
    if kind < 0.03:
        return script(draw, job, users)
    if kind < 0.13:
        return [job._replace(cache_hit=True, total_slot_ms=None, total_bytes_billed=0,
                             total_bytes_processed=0, referenced_tables=None)]
    if kind < 0.15:
        return [job._replace(error_reason="invalidQuery", total_slot_ms=None,
                             total_bytes_billed=None, total_bytes_processed=None)]
    if kind < 0.18:
        return [job._replace(job_type="LOAD", statement_type=None, query=None, referenced_tables=None,
                             total_bytes_billed=None, total_bytes_processed=None)]
    if kind < 0.28:  # what these would be billed on demand must be derived from bytes processed
        return [job._replace(reservation_id="admin:us.etl", total_bytes_billed=0)]
    return [job]


def history(count, days=30, users=300):
    """Yields lists of rows, about `count` rows in all; one row in a hundred is a repeat."""
    draw = random.Random(1)
    made, batch = 0, []
    while made < count:
        day = days * made / count
        day += 0.11 * math.sin(2 * math.pi * day) + 0.2 * math.sin(2 * math.pi * day / 7)
        start = FIRST_MS + int(DAY_MS * day) + draw.randrange(3000)
        rows = of_some_kind(draw, query(draw, start, users), users)
        if batch and draw.random() < 0.011:
            rows.append(draw.choice(batch))
        batch += rows
        made += len(rows)
        if len(batch) >= 10_000 or made >= count:
            yield batch
            batch = []
