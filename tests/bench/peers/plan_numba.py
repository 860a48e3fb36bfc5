"""The search of `plan` in plain Numba, on jobs that DuckDB reads: plan_numba.py FILE

It tries the maxima that `plan` tries, bisects the commitment as `plan` does, and replays each
set-up second by second, once, on all cores. It leaves out the delays and bets that `plan` reports.
"""
import concurrent.futures
import functools
import json
import math
import os
import pathlib
import sys
import time

import history_sql
import numba
import numpy as np

SLOT, STEP, HOLD, WAIT = 1_000_000, 50, 60, 10  # demand is in slot-microseconds
PRICES = {"standard": 0.04, "enterprise": 0.06, "enterprise-plus": 0.10}
DISCOUNTS = {"none": 0, "1y": 0.2, "3y": 0.4}


@numba.njit("i8[::1](i8[::1], i8[::1], i8[::1], i8)", cache=True)
def demand_of(slot_ms, starts, ends, seconds):
    changes = np.zeros(seconds + 2, np.int64)
    for work, start, end in zip(slot_ms * 1000, starts, ends):
        first, last, length = start // 1000, end // 1000, end - start
        if first == last:
            head, middle, tail = work, 0, 0
            last += 1
        else:
            head, middle = work * (1000 - start % 1000) // length, work * 1000 // length
            tail = work * (end % 1000) // length
        changes[first] += head
        changes[first + 1] += middle - head
        changes[last] += tail - middle
        changes[last + 1] -= tail
    return np.cumsum(changes)[:seconds]


@numba.njit("b1(i8[::1], i8)", cache=True)
def meets_delay(demand, maximum):
    backlog = late = work = 0
    for arriving in demand:
        backlog = max(backlog + arriving - maximum * SLOT, 0)
        late += min(max(backlog - WAIT * maximum * SLOT, 0), arriving)
        work += arriving
    return late <= work // 20


@numba.njit("UniTuple(i8, 3)(i8[::1], i8, i8)", nogil=True, cache=True)
def replay(demand, baseline, maximum):
    """The seconds billed, and the slot-seconds autoscaled with the hold and without it."""
    second = backlog = level = hold_ends = held = fluid = 0
    billed = len(demand)
    while second < len(demand) or backlog > 0 or level > 0:
        work = backlog + (demand[second] if second < len(demand) else 0)
        served = min(work, maximum * SLOT)
        backlog = work - served
        want = max((served - baseline * SLOT + STEP * SLOT - 1) // (STEP * SLOT) * STEP, 0)
        if want > level:
            hold_ends = second + HOLD
        if want > level or second >= hold_ends:
            level = want
        held += level
        fluid += want
        second += 1
        if served > 0:
            billed = max(billed, second)
    return billed, held, fluid


def first_step(low, high, holds):
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle + 1, high)
    return low


def maxima_of(demand):
    def whole_steps(slots):
        return math.ceil(min(slots, 100_000) / STEP) * STEP

    ample = whole_steps(demand.max() / SLOT)
    least = STEP * first_step(1, ample // STEP + 1, lambda steps: meets_delay(demand, steps * STEP))
    affordable = max(20_000_000 // (np.count_nonzero(np.diff(demand)) + 1000), 6)
    every = list(range(least, ample + 1, STEP))
    if len(every) <= affordable:
        return every
    near = every[:affordable // 2]
    return near + [min(whole_steps(near[-1] * (ample / near[-1]) ** (rung / len(near))), ample)
                   for rung in range(1, len(near) + 1)]


def least_slot_hours(demand, maximum):
    """For each commitment and kind of scaling, the slot-hours to pay for at this maximum."""
    replayed = functools.cache(lambda steps: replay(demand, steps * STEP, maximum))
    least = {}
    for term, discount in DISCOUNTS.items():
        for fluid in (False, True):
            def paid(steps):
                billed, *autoscaled = replayed(steps)
                return (steps * STEP * billed * (1 - discount) + autoscaled[fluid]) / 3600

            least[term, fluid] = paid(discount and first_step(
                1, maximum // STEP, lambda steps: paid(steps + 1) >= paid(steps)))
    return least


def search(jobs):
    first = jobs["start_ms"].min() // 1000 * 1000
    starts, ends = jobs["start_ms"] - first, jobs["end_ms"] - first
    demand = demand_of(jobs["slot_ms"], starts, ends, -(-ends.max() // 1000))
    maxima = maxima_of(demand)
    with concurrent.futures.ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        tried = dict(zip(maxima, pool.map(functools.partial(least_slot_hours, demand), maxima)))
    costs = {"on-demand": jobs["billed"].sum() / 2**40 * 6.25}
    for maximum, kinds in tried.items():
        for edition, price in PRICES.items():
            for (term, fluid), hours in kinds.items():
                if edition != "standard" or (term == "none" and maximum <= 1600):
                    kind = f"{edition} {term} {fluid}"
                    costs[kind] = min(costs.get(kind, math.inf), hours * price)
    return costs


start = time.perf_counter()
columns = history_sql.ask(
    pathlib.Path(sys.argv[1]),
    "start_ms, end_ms, if(job_type = 'QUERY' OR reservation_id IS NOT NULL, "
    "coalesce(total_slot_ms, 0), 0) AS slot_ms",
    "SELECT start_ms, end_ms, slot_ms, billed FROM settled").fetchnumpy()
answer = search(columns)
print(json.dumps({"seconds": time.perf_counter() - start, "costs": answer}))
