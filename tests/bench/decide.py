#!/usr/bin/env python3
"""Times `bqworth decide` beside vectorised NumPy doing the same, and checks that they agree.

Run it from the repository's root, with NumPy installed, after scripts/run has built the program.
bqworth is timed as a whole process. NumPy's start-up and import are left out.
"""
import json
import statistics
import subprocess
import time

import numpy as np

DRAWS, MONTHS, REPEATS = 1_000_000, 36, 15
MODEL = f"""
horizon = "{MONTHS} months"
discount_rate = "8%"
[workload]
queries = "6000 to 15000 / month"
growth = "GROWTH"
[[option]]
name = "join"
query = {{ slot_ms = "450000 to 640000" }}
[[option]]
name = "wide"
query = {{ slot_ms = "48000 to 64000" }}
refresh = {{ slot_ms = "3500000 to 5200000", every = "6 hours" }}
storage = {{ logical = "400 GiB" }}
once = {{ hours = "4 to 16", hourly_rate = 120 }}
"""


def with_numpy(growth):
    rng = np.random.default_rng(1)

    def between(low, high):
        draws = rng.standard_normal(DRAWS)
        draws *= np.log(high / low) / (2 * 1.6448536269514722)
        draws += np.log(low * high) / 2
        return np.exp(draws, out=draws)

    queries = between(6000, 15000)
    rate = between(1.2, 2.5) * (0.06 / 3.6e6)
    before, after = between(450e3, 640e3) * rate, between(48e3, 64e3) * rate
    fixed = between(3.5e6, 5.2e6) * rate * (730 / 6) + 400 * 0.02
    once = between(4, 16) * 120
    saving = before - after
    on_queries = queries * saving

    months = np.arange(MONTHS)
    discount = 1.08 ** (-(months + 1) / 12)
    step = (1 + (between(*growth) if isinstance(growth, tuple) else growth)) ** (1 / 12)
    gain = saving * np.polynomial.polynomial.polyval(step, discount)
    outlay = fixed * discount.sum() + once
    value = queries * gain - outlay

    if growth == 0:
        net = on_queries - fixed
        payback = np.where(net * MONTHS >= once, once / net, np.inf)
        to_repay = payback * queries
    else:  # month by month, on the draws that have not yet repaid
        payback, to_repay = np.full(DRAWS, np.inf), np.full(DRAWS, np.inf)
        left, owed, grown, total = np.arange(DRAWS), once, 1.0, 0.0
        variable, steady, steps = on_queries, fixed, step
        for month in months:
            net = variable * grown - steady
            repaid = net >= owed
            done, rest = np.flatnonzero(repaid), np.flatnonzero(~repaid)
            part = owed[done] / net[done]
            pick = lambda array, at: array[at] if np.ndim(array) else array
            payback[left[done]] = month + part
            to_repay[left[done]] = pick(total, done) + part * pick(grown, done)
            owed, total, grown = owed - net, total + grown, grown * steps
            left, owed, total, grown, variable, steady, steps = (
                pick(array, rest) for array in (left, owed, total, grown, variable, steady, steps))
        to_repay *= queries

    def band(draws):
        return np.quantile(draws, [0.025, 0.975], method="inverted_cdf")

    return {"base_cost": band(queries * before), "monthly_cost": band(queries * after + fixed),
            "monthly_saving": band(on_queries - fixed), "net_present_value": band(value),
            "payback_months": band(payback), "queries_to_repay": band(to_repay),
            "queries_per_month": band(np.where(gain > 0, outlay / gain, np.inf)),
            "queries_per_refresh": band(np.where(saving > 0, fixed * (6 / 730) / saving, np.inf)),
            "probability_saves": np.mean(value > 0), "probability_never": np.mean(gain <= 0)}


def with_bqworth(growth, *more):
    command = ["build/bqworth", "decide", "-", "--scenario", "enterprise", "--format", "json",
               "--draws", str(DRAWS), *more]
    return subprocess.run(command, input=MODEL.replace("GROWTH", growth), capture_output=True,
                          text=True, check=True).stdout


def check_equal(output, peer):
    base, option = json.loads(output)["scenarios"][0]["options"]
    ours = {**option, **option["break_even"], "base_cost": base["monthly_cost"]}
    for name, theirs in peer.items():
        if np.ndim(theirs):
            got = [np.inf if ours[name][end] is None else ours[name][end] for end in ("low", "high")]
            width = np.ptp(theirs) if np.isfinite(theirs).all() else theirs[0]
            assert np.allclose(got, theirs, rtol=0.01, atol=0.003 * width), (name, got, theirs)
        else:
            assert abs(ours[name] - theirs) < 0.002, (name, ours[name], theirs)


def median_ms(work):
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


print(f"{DRAWS:,} draws, {MONTHS} months, NumPy {np.__version__}; median of {REPEATS}, in ms")
print(f"{'growth':<12}{'NumPy':>8}{'bqworth':>9}{'1 thread':>10}{'faster':>8}")
for typed, growth in [("0%", 0), ("20%", 0.2), ("10% to 30%", (0.1, 0.3))]:
    check_equal(with_bqworth(typed), with_numpy(growth))
    peer, ours = median_ms(lambda: with_numpy(growth)), median_ms(lambda: with_bqworth(typed))
    alone = median_ms(lambda: with_bqworth(typed, "--threads", "1"))
    print(f"{typed:<12}{peer:>8.0f}{ours:>9.0f}{alone:>10.0f}{peer / ours:>7.1f}x")
