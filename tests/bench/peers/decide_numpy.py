"""The benchmark's model in vectorised NumPy: decide_numpy.py GROWTH [HIGH_GROWTH]"""
import json
import sys
import time

import numpy as np

DRAWS, MONTHS = 1_000_000, 36


def decide(growth):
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


rates = tuple(map(float, sys.argv[1:]))
start = time.perf_counter()
results = decide(rates if len(rates) > 1 else rates[0])
print(json.dumps({"seconds": time.perf_counter() - start,
                  "results": {name: result.tolist() for name, result in results.items()}}))
