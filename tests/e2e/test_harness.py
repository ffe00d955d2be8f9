"""What ci/test relies on: its run without drivers, and its last line."""

import os
import shutil
import subprocess
import sys

from conftest import BUILD, ROOT

TESTS = """
from conftest import crosslane, on

def test_runs(run):
    assert False

def test_names_a_driver():
    on("lavapipe")

def test_uses_the_systems_drivers():
    crosslane("devices", status=0)

def test_needs_none():
    crosslane("--version", status=0)
"""


def test_the_run_without_drivers_reaches_none_and_counts_reports(tmp_path):
    folder, junit = tmp_path / "tests/e2e", tmp_path / "junit.xml"
    folder.mkdir(parents=True)
    shutil.copy(ROOT / "tests/e2e/conftest.py", folder)
    (folder / "test_some.py").write_text(TESTS)
    done = subprocess.run(
        [sys.executable, "-m", "pytest", folder, "-m", "not loads_driver", "--junitxml", junit],
        env={**os.environ, "CROSSLANE_NO_DRIVERS": "1", "CROSSLANE_BUILD": str(BUILD)},
        cwd=tmp_path, capture_output=True, text=True)
    assert "2 failed, 1 passed, 1 deselected" in done.stdout
    assert "mark the test" in done.stdout and "no device" in done.stdout
    line = subprocess.check_output([ROOT / "ci/count-tests", "--sanitizer-reports", "6", junit],
                                   text=True)
    assert line == "1 passed, 8 failed (6 in a sanitizer's report)\n"
