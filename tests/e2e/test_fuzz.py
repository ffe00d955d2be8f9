"""Each fuzz target, for a fixed number of runs from a fixed seed."""

import re
import subprocess

from conftest import ROOT

# Edges that a run must reach, so that a target whose inputs all fail early is noticed.
LEAST_COVERAGE = {"spec": 1500, "expression": 1300, "piglit": 680, "baseline": 180, "results": 500,
                  "translator": 900, "reference": 2200, "amber": 1300}


def test_seeded_runs_go_deep_and_find_nothing():
    done = subprocess.run([ROOT / "ci/fuzz", "--seeded"], stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-8000:]
    coverage = dict(re.findall(r"^== (\w+)$.*?DONE +cov: (\d+)", done.stdout, re.M | re.S))
    assert coverage.keys() == LEAST_COVERAGE.keys()
    for target, least in LEAST_COVERAGE.items():
        assert int(coverage[target]) >= least, target
    for target in "translator", "reference":
        reached, inputs = re.search(rf"reached_{target}: (\d+) of (\d+)", done.stdout).groups()
        assert int(reached) > int(inputs) / 3, target
