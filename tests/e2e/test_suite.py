"""The suite itself: sound without a device, and as its baselines say on every driver."""

import fnmatch
import re
import subprocess

import pytest
from conftest import ROOT, crosslane, current, driver, on
from faulty import faulty

# One in so many cases runs on a driver. ci/suite alone runs all of them everywhere.
SAMPLING = {
    "lavapipe": 1, "lavapipe26": 1, "intel": 1,
    "lavapipe-4": 16, "lavapipe-16": 16, "lavapipe26-4": 16, "lavapipe26-16": 16, "swiftshader": 16,
    "pocl": 48, "pocl7": 48, "rusticl": 48, "oclgrind": 48,
}


def check_skips(*arguments):
    return subprocess.run([ROOT / "ci/check-skips", *arguments], capture_output=True, text=True)


def covered(record):
    cases = crosslane("list", ROOT / "spec", status=0).stdout.split()
    return {case for glob in record.split() for case in fnmatch.filter(cases, glob)}


@pytest.mark.parametrize("name", SAMPLING)
def test_verdicts_are_the_baselines(name, tmp_path):
    # Validation is slow, so it goes with the samples.
    options = ["--validate"] if ".json" in driver(name) and SAMPLING[name] > 1 else []
    done = subprocess.run([ROOT / "ci/suite", name, "--", "--shard", f"1/{SAMPLING[name]}",
                           "--timeout", "180", "--output", tmp_path / "out", *options],
                          capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "fits no case" not in done.stderr
    skips = check_skips(name, tmp_path / "out")
    assert skips.returncode == 0, skips.stdout + skips.stderr


@pytest.mark.parametrize("size", [4, 64])
def test_the_reference_passes_the_suite(tmp_path, size):
    crosslane("run", ROOT / "spec", *on(f"reference,SUBGROUP_SIZE={size}"), "--output",
              tmp_path / "out", status=0)
    skips = check_skips(f"reference-{size}", tmp_path / "out")
    assert skips.returncode == 0, skips.stdout + skips.stderr


def test_a_case_that_stops_running_is_noticed(run, tmp_path):
    """SwiftShader has no halves, so its results are those of a lavapipe that has lost them."""
    output = run(ROOT / "spec", "--filter", "float.round.*", *on("swiftshader"), status=0).output
    done = check_skips("lavapipe", output)
    assert done.returncode == 1
    assert re.findall(r"^(\S+) skips .* lacks (\w+)", done.stdout, re.M) == [
        ("float.round.double", "float64"), ("float.round.half", "float16")]

    before = (ROOT / "ci/skips/lavapipe.txt").read_text()
    record = tmp_path / "lavapipe.txt"
    record.write_text(before)
    assert check_skips("--update", "--records", tmp_path, "lavapipe", output).returncode == 0
    assert check_skips("--records", tmp_path, "lavapipe", output).returncode == 0
    assert covered(record.read_text()) - covered(before) == {"float.round.double",
                                                             "float.round.half"}
    assert covered(record.read_text()) > covered(before)


def test_the_table_of_faults_is_counted_and_in_the_baselines():
    page = (ROOT / "docs/driver-faults.md").read_text()
    current, older = (re.findall(r"^\| (?!Driver).*? \| (?:`([\w.]+)`)?", section, re.M)
                      for section in page.split("\n## ")[1:3])
    total = len(current + older)
    assert f"{total} faults with distinct causes, and {len(current)} of them" in page
    assert (f"[{total} faults](docs/driver-faults.md) in real drivers, {len(current)} of them"
            in (ROOT / "README.md").read_text())
    known = [line for kind in ("fails", "flakes")
             for path in ROOT.glob(f"ci/baselines/*-{kind}.txt")
             for line in path.read_text().splitlines() if line and line[0] != "#"]
    assert [case for case in filter(None, current + older)
            if not any(re.fullmatch(line.split(",")[0], case) for line in known)] == []


@pytest.mark.parametrize("fault, expected", [
    ("float.sqrt_one_ulp_up", {"float.roots.sqrt.float": "pass", "float.roots.sqrt.half": "pass",
                               "float.roots.sqrt.double": "fail"}),
    ("float.rsqrt_two_ulps_up", {"float.roots.inversesqrt.float": "fail",
                                 "float.signed_zero": "pass"}),
    ("embedded+float.rsqrt_two_ulps_up", {"float.roots.inversesqrt.float": "pass",
                                          "float.signed_zero": "skip"}),
    ("out_of_resources", {"ids.opencl.range.axes_of_one": "skip",
                          "queries.wide_offset.global_id": "skip",
                          "queries.refused_group.uneven_groups": "skip"}),
])
def test_opencl_is_held_to_what_it_promises_and_no_more(run, fault, expected):
    done = run(ROOT / "spec", *[f"--filter={case}" for case in expected], "--no-retry",
               *on(faulty("intel", fault)))
    assert {result["case"]: result["status"] for result in done.results} == expected, done.stdout


def test_every_case_passes_check():
    crosslane("check", ROOT / "spec", status=0)


def test_injected_faults_are_caught():
    driver("lavapipe26"), driver("intel"), current()
    done = subprocess.run([ROOT / "ci/faults", "--quick"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
