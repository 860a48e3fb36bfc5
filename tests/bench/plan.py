#!/usr/bin/env python3
"""Times `plan` against `bill` on demand, on 30 days of synthetic jobs.

Usage: tests/bench/plan.py [--jobs N] [--binary PATH]. It exits with 1 if plan takes over 3 times
as long.
"""
import argparse
import json
import math
import random
import subprocess
import sys
import tempfile
import time

DAYS = 30
FIRST_MS = 1_772_352_000_000
ROUNDS = 5
TARGET = 3


def write_history(file, count):
    """Rows as wide as those of `bqworth sql jobs`, busier by day, with heavy-tailed sizes."""
    draw = random.Random(1)
    for number in range(count):
        days = DAYS * number / count
        start = FIRST_MS + int(86_400_000 * (days + 0.1 * math.sin(2 * math.pi * days)))
        start += draw.randrange(3000)
        elapsed = 100 + int(min(draw.lognormvariate(8, 1.4), 3_600_000))
        billed = (10 + int(draw.lognormvariate(7, 2))) << 20
        team = draw.randrange(12)
        row = {
            "job_id": f"job_{draw.getrandbits(128):032x}", "project_id": f"project-{team}",
            "location": "us", "user_email": f"user{draw.randrange(300)}@example.com",
            "job_type": "QUERY", "statement_type": "SELECT", "priority": "INTERACTIVE",
            "state": "DONE", "cache_hit": False, "reservation_id": None,
            "start_ms": start, "end_ms": start + elapsed,
            "total_slot_ms": int(elapsed * min(draw.lognormvariate(4, 1.3), 4000)),
            "total_bytes_billed": billed, "total_bytes_processed": billed - 1000,
            "query_hash": f"{draw.randrange(5000):064x}",
            "labels": [{"key": "team", "value": f"team-{team}"}],
        }
        file.write(json.dumps(row, separators=(",", ":")) + "\n")
    file.flush()


def seconds(command):
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=1_000_000)
    parser.add_argument("--binary", default="build/bqworth")
    options = parser.parse_args()
    commands = {
        "bill on demand": ["bill", "--scenario", "on-demand"],
        "plan": ["plan"],
        "bill": ["bill"],
        "bill --by": ["bill", "--by", "label:team"],
        "plan --split-by": ["plan", "--split-by", "project_id"],
    }
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        write_history(file, options.jobs)
        best = dict.fromkeys(commands, math.inf)
        for _ in range(ROUNDS):
            for name, words in commands.items():
                best[name] = min(best[name], seconds([options.binary, *words, file.name]))
    for name, taken in best.items():
        print(f"{name:<16} {taken:6.2f} s {taken / best['bill on demand']:5.1f}x")
    return 0 if best["plan"] <= TARGET * best["bill on demand"] else 1


if __name__ == "__main__":
    sys.exit(main())
