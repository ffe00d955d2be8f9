"""Runs the C unit tests, so that one command counts everything."""

import subprocess

import pytest
from conftest import BUILD, ROOT


def program(path):
    marks = [pytest.mark.loads_driver] if "system_drivers" in path.read_text() else []
    return pytest.param(path.stem, marks=marks)


@pytest.mark.parametrize("name", map(program, sorted(ROOT.glob("tests/unit/*.c"))))
def test_unit(name):
    done = subprocess.run([BUILD / "tests/unit" / name], capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "\nok 1 " in done.stdout and "# SKIP" not in done.stdout
