"""Runs the C unit tests, so that one command counts everything."""

import subprocess

import pytest
from conftest import BUILD, ROOT


@pytest.mark.parametrize("name", sorted(path.stem for path in ROOT.glob("tests/unit/*.c")))
def test_unit(name):
    done = subprocess.run([BUILD / "tests/unit" / name], capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "\nok 1 " in done.stdout and "# SKIP" not in done.stdout
