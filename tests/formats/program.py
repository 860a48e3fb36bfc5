"""Runs the built program, and names one example of each kind of report."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import dry_runs

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("BQWORTH", ROOT / "build/bqworth"))
DBT = ["models/synthetic-dbt-before.json", "models/synthetic-dbt-after.json"]
VOLUMES = "workload.queries=100..2000 / month"
STAND_IN = ["--endpoint", dry_runs.endpoint()]
os.environ["BQWORTH_ACCESS_TOKEN"] = "made-up-token"

EXAMPLES = {
    **{model.stem: ["decide", str(model)] for model in sorted(ROOT.glob("models/*.toml"))},
    "cash-flow": ["decide", "models/key-type.toml", "--cash-flow", "--scenario", "enterprise",
                  "--require", "1%"],
    "uncertain": ["decide", "models/rollup.toml", "--set", "workload.growth=10% to 40%",
                  "--set", "discount_rate=4% to 9%", "--set", "horizon=18 to 30 months"],
    "sweep": ["decide", "models/denormalise.toml", "--sweep", VOLUMES],
    "grid": ["decide", "models/denormalise.toml", "--sweep", VOLUMES + ":20",
             "--sweep", "option.wide table.refresh.every=1..48 hours:20"],
    "compare": ["compare", "models/synthetic-runs.csv", "--volume", "5000 / month"],
    "bill": ["bill", "models/synthetic-month.csv", "--by", "team", "--set", "free_tier=true"],
    "budget": ["bill", "models/synthetic-month.csv", "--scenario", "enterprise", "--budget", "1e6",
               "--set", "committed_slots=100", "--set", "commitment=1y", "--set", "baseline_slots=150"],
    "plan": ["plan", "models/synthetic-month.csv", "--split-by", "team"],
    "storage": ["storage", "models/synthetic-storage.csv"],
    "diff": ["diff", *DBT, "--volume", "1 / day"],
    "gate": ["diff", *DBT, "--scenario", "on-demand", "--fail-above", "90%"],
    "measure": ["measure", "models/suites/stackoverflow.toml", "--project", "p", *STAND_IN],
    "scenarios": ["scenarios", "--region", "europe-west6"],
}


def run(*arguments):
    done = subprocess.run([PROGRAM, *map(str, arguments)], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr + done.stdout
    return done.stdout


def ask(*arguments):
    return json.loads(run(*arguments, "--format", "json"))


class InFolder(unittest.TestCase):
    """Gives the class a folder of its own."""

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
