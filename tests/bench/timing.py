"""Times whole processes in turn, so that a busy moment slows them alike."""
import json
import os
import statistics
import subprocess
import tempfile
import time
from typing import NamedTuple


class Timed(NamedTuple):
    seconds: float
    megabytes: float  # at the peak, in 10^6 bytes
    output: str
    inner_seconds: float | None  # as a peer timed itself, without start-up, imports and compiling

    def json(self):
        return json.loads(self.output)


def once(command):
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            raise subprocess.CalledProcessError(process.returncode, command)
        output.seek(0)
        text = output.read()
    inner = json.loads(text)["seconds"] if text.startswith('{"seconds"') else None
    return Timed(seconds, usage.ru_maxrss * 1024 / 1e6, text, inner)


def side_by_side(commands, rounds):
    """The median for each named command, after a round that brings its files into memory."""
    runs = [[once(command) for command in commands.values()] for _ in range(rounds + 1)][1:]
    return {name: own[0]._replace(**{field: statistics.median(getattr(run, field) for run in own)
                                     for field in ("seconds", "megabytes", "inner_seconds")
                                     if getattr(own[0], field) is not None})
            for name, own in zip(commands, zip(*runs))}
