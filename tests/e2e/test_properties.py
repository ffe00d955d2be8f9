"""Seeded random programs mean the same to the host model and to drivers of both APIs.

tests/property/run_seeds.py runs any other range of seeds.
"""

import re
import sys

import pytest
import yaml
from conftest import ROOT, crosslane, driver, on

sys.path.insert(0, str(ROOT / "tests/property"))
from run_seeds import write_specs  # noqa: E402

LOGICAL_XOR_SEED = 127


def written(folder, seeds):
    write_specs(seeds, folder)
    return folder, len(list(folder.rglob("*.yaml")))


def oclgrind():
    return driver("oclgrind") + ",OCLGRIND_DATA_RACES=1"


def assert_all_pass(done, count, but=()):
    """Every case passes, except that those with one of the names in `but` skip."""
    assert len(done.results) == count, done.stdout + done.stderr
    for result in done.results:
        wanted = "skip" if result["case"].split(".")[1] in but else "pass"
        assert result["status"] == wanted, done.stdout


@pytest.mark.parametrize("name, seeds", [("reference", 400), ("lavapipe26", 100)])
def test_seeds_as_spirv(run, tmp_path, name, seeds):
    folder, count = written(tmp_path / "seeds", range(seeds))
    assert_all_pass(run(folder, *on(name)), count, but=["native"])


def test_seeds_on_opencl(run, tmp_path):
    folder, count = written(tmp_path / "seeds", range(100))
    assert_all_pass(run(folder, *on("intel")), count)


def test_a_seed_finds_the_wrong_logical_xor_scan(run, tmp_path):
    """Intel's sub_group_non_uniform_scan_*_logical_xor is wrong in plain OpenCL C too."""
    folder, _ = written(tmp_path / "seeds", [LOGICAL_XOR_SEED])
    assert "subgroupExclusiveXor((bool(" in next(folder.rglob("*.yaml")).read_text()
    assert [result["status"] for result in run(folder, *on("intel")).results] == ["fail"]


def test_translations_are_clean_under_oclgrind(run, tmp_path):
    folder, count = written(tmp_path / "seeds", range(60))
    done = run(folder, *on(oclgrind()))
    assert_all_pass(done, count, but=["halves", "std430", "scalar", "subgroups"])
    assert [result["log"] for result in done.results if result.get("log")] == []


def test_oclgrind_reports_reach_the_results(run, spec):
    path = spec("""
        local: 2
        buffers:
          numbers: {type: uint, expect: 1}
        kernel: |
          void main() { numbers[invocation_index()] = 1u; numbers[0] = numbers[1] * 0u + 1u; }
    """)
    assert "race" in run(path, *on(oclgrind())).results[0]["log"]


def test_expressions_are_defined_at_every_subgroup_size(tmp_path):
    folder, _ = written(tmp_path / "seeds", range(200))
    crosslane("check", folder / "expressions/subgroups", status=0)


@pytest.mark.parametrize("name, pattern, replacement", [
    ("expressions/words/from0", r"i \^ 77u", "i ^ 76u"),
    ("structs/std430/from7", r"(seed\d+)\.m0 = (\w+)\(", r"\1.m0 = -\2("),
])
def test_a_changed_kernel_fails(run, tmp_path, name, pattern, replacement):
    folder, _ = written(tmp_path / "seeds", range(200))
    path = folder / f"{name}.yaml"
    spec = yaml.safe_load(path.read_text())
    spec["kernel"] = re.sub(pattern, replacement, spec["kernel"])
    path.write_text(yaml.safe_dump(spec, sort_keys=False))
    assert [result["status"] for result in run(path, *on("lavapipe26")).results] == ["fail"]
