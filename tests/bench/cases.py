"""What is timed. Each case takes the bench, and yields the rows of the table."""
import pathlib
from typing import NamedTuple

import agreement
from timing import side_by_side

ON_DEMAND = ("bill", "--scenario", "on-demand", "--by")
MODEL = pathlib.Path(__file__).with_name("model.toml")
EXAMPLE = MODEL.parents[2] / "models/denormalise.toml"
FORMATS = ("text", "markdown", "json", "csv", "html", "xlsx", "junit")


class Row(NamedTuple):
    work: str
    seconds: float
    megabytes: float | None
    peers: str = ""
    target: str = ""
    result: str = ""


def described(name, timed):
    return f"{name} {timed.seconds:.2f} s ({timed.inner_seconds:.2f}), {timed.megabytes:,.0f} MB"


def verdict(figure, met):
    return f"{figure}, {'met' if met else 'missed'}"


def against(work, ours, peers, peer_seconds, target):
    faster = peer_seconds / ours.seconds
    return Row(work, ours.seconds, ours.megabytes, peers, f"{target}×",
               verdict(f"{faster:.2f}×", faster >= target))


def bill_beside_peers(bench, what, name, key):
    path = bench.input(name)
    peers = side_by_side({"bqworth": bench.bqworth(*ON_DEMAND, key, path),
                          "DuckDB": bench.peer("bill_duckdb", path, key),
                          "Polars": bench.peer("bill_polars", path, key)}, bench.rounds)
    ours = peers.pop("bqworth")
    for peer in peers.values():
        agreement.same_bill(ours.json(), peer.json())
    return against(f"`bill --by {key}`, {what}", ours,
                   "; ".join(described(*each) for each in peers.items()),
                   min(peer.seconds for peer in peers.values()), 2)


def jsonl(bench):
    for key in ("label:team", "project_id"):
        yield bill_beside_peers(bench, "JSON Lines", "jobs.jsonl", key)


def csv(bench):
    for key in ("label:team", "project_id"):
        yield bill_beside_peers(bench, "CSV", "jobs.csv", key)


def gzip(bench):
    yield bill_beside_peers(bench, "16 gzipped shards", "shards", "label:team")


def plan(bench):
    for count, name in (("a million", "jobs.jsonl"), ("100,000", "thin.jsonl")):
        path = bench.input(name)
        ours, peer = side_by_side({"bqworth": bench.bqworth("plan", path),
                                   "Numba": bench.peer("plan_numba", path)}, bench.rounds).values()
        agreement.same_plan(ours.json(), peer.json())
        yield against(f"`plan`, 30 days by the second, {count} jobs", ours, described("Numba", peer),
                      peer.inner_seconds, 10)


def decide(bench):
    for typed, rates in (("0%", [0]), ("20%", [0.2]), ("10% to 30%", [0.1, 0.3])):
        command = bench.bqworth("decide", MODEL, "--scenario", "enterprise", "--draws", 1_000_000,
                                "--set", f"workload.growth={typed}")
        ours, peer = side_by_side({"bqworth": command, "NumPy": bench.peer("decide_numpy", *rates)},
                                  2 * bench.rounds).values()
        agreement.same_decision(ours.json(), peer.json())
        yield against(f"`decide`, a million draws, growth of {typed}", ours,
                      described("NumPy", peer), peer.inner_seconds, 5)


def small(bench):
    jobs = bench.input("small.jsonl")
    commands = {
        "Python": bench.python("-c", "import numpy, scipy"),
        "with stats": bench.python("-c", "import numpy, scipy.stats"),
        "`bill --by`, 200 jobs": bench.bqworth("bill", jobs, "--by", "label:team"),
        "`plan`, 200 jobs": bench.bqworth("plan", jobs),
        "`compare`, 200 jobs": bench.bqworth("compare", jobs, "--by", "label:env"),
        "`decide`, 100,000 draws": bench.bqworth("decide", MODEL, "--scenario", "enterprise")}
    timed = side_by_side(commands, 3 * bench.rounds)
    bare, with_stats = timed.pop("Python").seconds, timed.pop("with stats").seconds
    peers = f"`import numpy, scipy` {bare:.3f} s; with `scipy.stats` {with_stats:.3f} s"
    for work, ours in timed.items():
        row = against(work, ours, peers, bare, 10)
        # A child's peak memory counts its parent's too, which is more than these use.
        yield row._replace(megabytes=None, result=f"{row.result}; {with_stats / ours.seconds:.0f}×")


def ten_million(bench):
    one, ten = side_by_side({name: bench.bqworth(*ON_DEMAND, "label:team", bench.input(name))
                             for name in ("jobs.jsonl", "ten-million.jsonl")}, bench.rounds).values()
    times = ten.seconds / one.seconds
    yield Row("`bill --by label:team`, ten million jobs", ten.seconds, ten.megabytes,
              f"one million {one.seconds:.2f} s", "11× the time, 600 MB",
              verdict(f"{times:.1f}× the time", times <= 11 and ten.megabytes < 600))


def shapes(bench):
    by_team = (*ON_DEMAND, "label:team")
    every_way = ("bill", "--by", "label:team")
    for work, name, words in (
            ("`bill`, five scenarios", "jobs.jsonl", ("bill",)),
            ("`bill --by`, five scenarios", "jobs.jsonl", every_way),
            ("`bill --by`, five scenarios, 180 days", "180-days.jsonl", every_way),
            ("`bill --by`, five scenarios, timeline as CSV", "timeline.csv",
             ("bill", "--by", "project_id")),
            ("`bill --by` on demand, two million jobs in one array", "array.json", by_team),
            ("`bill --by` on demand, REST jobs", "rest.jsonl", by_team),
            ("`bill --by` on demand, audit log", "audit.jsonl", by_team),
            ("`plan`, 180 days", "180-days.jsonl", ("plan",)),
            ("`plan --split-by`, 12 groups", "jobs.jsonl", ("plan", "--split-by", "project_id")),
            ("`storage`, a million tables", "tables.csv", ("storage",))):
        path = bench.input(name)
        ours = side_by_side({work: bench.bqworth(*words, path)}, min(bench.rounds, 3))[work]
        yield Row(f"{work} ({path.stat().st_size / 1e6:,.0f} MB)", ours.seconds, ours.megabytes)


def reports(bench):
    sweep = ("--sweep", "workload.queries=100..2000 / month:100",
             "--sweep", "option.wide table.refresh.every=1..48 hours:100")
    for work, words in (
            ("`bill --by` on demand, 100,000 groups", (*ON_DEMAND, "user_email", bench.input("groups.jsonl"))),
            ("`compare`, 1,000 comparisons", ("compare", bench.input("comparisons.csv"))),
            ("`decide`, 50 options", ("decide", bench.input("options.toml"))),
            ("`decide`, a 100×100 sweep", ("decide", EXAMPLE, *sweep)),
            ("`decide`, the README's example", ("decide", EXAMPLE)),
            ("`diff`, 10,000 models", ("diff", bench.input("before.json"), bench.input("after.json")))):
        timed = side_by_side({form: bench.bqworth(*words, form=form) for form in FORMATS}, min(bench.rounds, 3))
        text = timed.pop("text")
        yield Row(f"{work}, as text", text.seconds, None,
                  ", ".join(f"{form} {each.seconds:.2f}" for form, each in timed.items()))


CASES = {case.__name__.replace("_", "-"): case
         for case in (jsonl, csv, gzip, plan, decide, small, ten_million, shapes, reports)}
