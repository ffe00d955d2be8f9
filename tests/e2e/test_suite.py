"""The suite itself: sound without a device, and as its baselines say on every driver."""

import subprocess

import pytest
from conftest import ROOT, crosslane, driver, read_results

# One in so many cases runs on a driver. ci/suite alone runs all of them everywhere.
SAMPLING = {
    "lavapipe": 1, "lavapipe26": 1, "intel": 1,
    "lavapipe-4": 16, "lavapipe-16": 16, "lavapipe26-4": 16, "lavapipe26-16": 16, "swiftshader": 16,
    "pocl": 48, "pocl7": 48, "rusticl": 48, "oclgrind": 48,
}


@pytest.mark.parametrize("name", SAMPLING)
def test_verdicts_are_the_baselines(name, tmp_path):
    # Validation is slow, so it goes with the samples.
    options = ["--validate"] if ".json" in driver(name) and SAMPLING[name] > 1 else []
    done = subprocess.run([ROOT / "ci/suite", name, "--", "--shard", f"1/{SAMPLING[name]}",
                           "--timeout", "180", "--output", tmp_path / "out", *options],
                          capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "fits no case" not in done.stderr
    statuses = [result["status"] for result in read_results(tmp_path / "out")]
    assert statuses.count("pass") > len(statuses) / 5


def test_every_case_passes_check():
    crosslane("check", ROOT / "spec", status=0)


def test_injected_faults_are_caught():
    driver("lavapipe26"), driver("intel")
    done = subprocess.run([ROOT / "ci/faults", "--quick"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
