#!/usr/bin/env python3
"""Times bqworth beside its peers on synthetic inputs, and prints a Markdown table.

The Python that runs this needs DuckDB, Polars, NumPy, SciPy and Numba. It stops if a peer's answer
differs from bqworth's.
"""
import argparse
import importlib.metadata
import os
import pathlib
import sys
from typing import NamedTuple

import inputs
from cases import CASES

HERE = pathlib.Path(__file__).resolve().parent


class Bench(NamedTuple):
    binary: pathlib.Path
    folder: pathlib.Path
    rounds: int

    def input(self, name):
        return inputs.path_of(self.folder, name)

    def bqworth(self, *words, form="json"):
        return [self.binary, *map(str, words), "--format", form]

    def python(self, *words):
        return [sys.executable, *map(str, words)]

    def peer(self, name, *words):
        return self.python(HERE / "peers" / f"{name}.py", *words)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"{', '.join(CASES)}; all by default")
    parser.add_argument("--inputs", type=pathlib.Path, default=HERE.parents[1] / "build-bench",
                        help="where inputs are written and kept; all of them take 11 GB")
    parser.add_argument("--binary", type=pathlib.Path, default=HERE.parents[1] / "build/bqworth")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    if unknown := set(options.cases) - set(CASES):
        parser.error(f"no such case: {', '.join(sorted(unknown))}")
    bench = Bench(options.binary.resolve(), options.inputs, options.rounds)

    versions = (f"{name} {importlib.metadata.version(name)}"
                for name in ("DuckDB", "Polars", "NumPy", "SciPy", "Numba"))
    print(f"{len(os.sched_getaffinity(0))} cores; {', '.join(versions)}.\n")
    print("| Work | bqworth | Memory | Beside it | Target | Result |\n|---|--:|--:|---|---|---|")
    for name in options.cases or CASES:
        for row in CASES[name](bench):
            memory = f"{row.megabytes:,.0f} MB" if row.megabytes else ""
            print(f"| {row.work} | {row.seconds:.3f} s | {memory} | {row.peers} | {row.target} "
                  f"| {row.result} |", flush=True)


if __name__ == "__main__":
    main()
