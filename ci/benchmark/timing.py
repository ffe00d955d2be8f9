"""Times whole processes in turn, and believes only those that passed."""

import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

# A slower entrant runs once, since it is itself the sum of many processes.
LONGEST_REPEATED_SECONDS = 60
# A quicker race is repeated more often, since its times vary more.
QUICK_SECONDS = 2
QUICK_FACTOR = 5

Command = Sequence[str | Path]
Clock = Callable[[], float]


class Entrant(NamedTuple):
    commands: list[Command]  # run one after another
    success: str  # a regular expression that each one's output must match


def processor_seconds() -> float:
    """A clock that runs while child processes use a core."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_once(entrant: Entrant, environment: dict[str, str], prefix: Command = (),
             clock: Clock = time.perf_counter) -> float:
    seconds = 0.0
    for command in entrant.commands:
        with tempfile.TemporaryFile("w+") as log:
            start = clock()
            status = subprocess.call([*prefix, *command], env=environment, stdout=log, stderr=log)
            seconds += clock() - start
            log.seek(0)
            output = log.read()
        if status != 0 or not re.search(entrant.success, output):
            sys.exit(f"benchmark: {command[0]} did not pass:\n{output[-2000:]}")
    return seconds


def with_caches(variables: dict[str, str], folder: str) -> dict[str, str]:
    """Mesa, PoCL and crosslane all keep their caches below XDG_CACHE_HOME."""
    plain = {name: value for name, value in os.environ.items()
             if not name.startswith(("MESA_", "POCL_"))}
    return {**plain, **variables, "XDG_CACHE_HOME": folder}


def race(entrants: dict[str, Entrant], variables: dict[str, str], runs: int,
         warm: bool, clock: Clock) -> dict[str, float]:
    """Median seconds. Each entrant has caches of its own: empty, or left by one earlier run."""
    times: dict[str, list[float]] = {name: [] for name in entrants}
    with tempfile.TemporaryDirectory() as home:
        caches = {name: tempfile.mkdtemp(dir=home) for name in entrants}
        for name in entrants if warm else ():
            run_once(entrants[name], with_caches(variables, caches[name]))
        for turn in range(runs * QUICK_FACTOR if runs > 1 else 1):
            for name, entrant in entrants.items():
                first = times[name][0] if turn else 0
                if first < (LONGEST_REPEATED_SECONDS if turn < runs else QUICK_SECONDS):
                    cache = caches[name] if warm else tempfile.mkdtemp(dir=home)
                    environment = with_caches(variables, cache)
                    times[name].append(run_once(entrant, environment, clock=clock))
    return {name: statistics.median(seconds) for name, seconds in times.items()}


def peak_bytes(entrant: Entrant, variables: dict[str, str]) -> int:
    """The largest resident size of any of its processes, in a second run."""
    with tempfile.TemporaryDirectory() as cache:
        report = Path(cache, "peak")
        for _ in range(2):
            run_once(entrant, with_caches(variables, cache), ["time", "-f", "%M", "-o", report])
        return int(report.read_text()) * 1024
