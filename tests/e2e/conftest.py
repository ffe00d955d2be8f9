"""What the end-to-end tests share: the binary, the drivers, and ways to write and run a spec."""

import functools
import itertools
import json
import os
import subprocess
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("CROSSLANE_BUILD", ROOT / "build")).resolve()
BINARY = BUILD / "crosslane"
# Set for the run that looks for leaks, which drivers have. No test can then reach a driver.
NO_DRIVERS = bool(os.environ.get("CROSSLANE_NO_DRIVERS"))


def pytest_configure(config):
    config.addinivalue_line("markers", "loads_driver: any test with the run fixture has this mark")
    if NO_DRIVERS:
        for variable in "VK_DRIVER_FILES", "OCL_ICD_VENDORS":
            os.environ[variable] = "/nonexistent"
        os.environ.pop("OCL_ICD_FILENAMES", None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "run" in item.fixturenames:
            item.add_marker(pytest.mark.loads_driver)


@functools.cache
def driver(name):
    """The argument of --driver for a name that ci/drivers knows."""
    if NO_DRIVERS:
        pytest.fail("this run is without drivers; mark the test with loads_driver")
    found = subprocess.run([ROOT / "ci/drivers", name], capture_output=True, text=True)
    if found.returncode == 0:
        return found.stdout.strip()
    miss(name, found.stderr)


def miss(name, message):
    # Only ci/test sets this, outside CI, after it has said what it left out.
    if name in os.environ.get("CROSSLANE_LEFT_OUT", "").split():
        pytest.skip(message)
    pytest.fail(message)


def current():
    """The binary that ci/current builds, with a newer glslang and newer headers than Debian's."""
    binary = ROOT / "build/current/crosslane"
    return binary if binary.exists() else miss("current", "ci/current has not made its build")


def on(*names):
    """Options that select drivers. A path, or the reference, is an argument of --driver already."""
    return [word for name in names for word in
            ("--driver", name if "/" in name or name.startswith("reference") else driver(name))]


def crosslane(*arguments, status=None, env=None, binary=BINARY, **options):
    """Runs the binary. `status` is the exit status to assert; `env` adds variables."""
    done = subprocess.run([binary, *map(str, arguments)], capture_output=True, text=True,
                          env={**os.environ, **(env or {})}, timeout=1200, **options)
    assert status is None or done.returncode == status, done.stdout + done.stderr
    return done


def read_results(folder):
    """The result records of an output folder."""
    lines = (Path(folder) / "results.jsonl").read_text().splitlines()
    return [record for record in map(json.loads, lines) if record["type"] == "result"]


@pytest.fixture
def spec(tmp_path):
    """Writes a spec, or any other file, into one folder, and returns its path."""
    def write(text, name="case.yaml"):
        path = tmp_path / "specs" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"))
        return path
    return write


@pytest.fixture
def run(tmp_path):
    """`crosslane run` into a new output folder. Adds `output` and `results` to what it returns."""
    numbers = itertools.count()

    def run_into_folder(*arguments, **options):
        output = tmp_path / f"output{next(numbers)}"
        done = crosslane("run", *arguments, "--output", output, **options)
        done.output = output
        done.results = read_results(output) if (output / "results.jsonl").exists() else []
        return done
    return run_into_folder
