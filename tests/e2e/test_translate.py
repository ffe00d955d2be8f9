"""Translated kernels mean what GLSL says. lavapipe runs the same specs, to vouch for them."""

import shutil
from pathlib import Path

import pytest
import translate_tables
from conftest import driver, on


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    folder = tmp_path_factory.mktemp("translate") / "kernels"
    shutil.copytree(Path(__file__).parent / "kernels", folder)
    translate_tables.write(folder)
    return folder


def not_passed(done):
    assert done.results, done.stdout + done.stderr
    return {result["case"]: result["status"] for result in done.results
            if result["status"] != "pass"}


def only(*cases):
    return [word for case in cases for word in ("--filter", case)]


def test_the_specs_hold_on_vulkan(run, kernels):
    # Without AVX-512 its roundEven is wrong for doubles: see docs/driver-faults.md.
    known = {} if "avx512f" in Path("/proc/cpuinfo").read_text() else {"wide.ties": "fail"}
    assert not_passed(run(kernels, *on("lavapipe26"))) == known
    assert not_passed(run(kernels, *on("reference"), *only("wide.ties"))) == {}


def test_every_construct_on_a_driver_that_has_them_all(run, kernels):
    # Its sub_group_non_uniform_scan_*_logical_xor are wrong when called from OpenCL C, too.
    assert not_passed(run(kernels, *on("intel"))) == {"subgroups.parity_scans": "fail"}


@pytest.mark.parametrize("name, cases", [
    ("pocl", ["core.names", "core.scan", "core.stored_halves"]),
    ("pocl7", ["subgroups.composed"]),
    ("rusticl", ["core.constants", "core.control_flow"]),
])
def test_what_other_compilers_are_particular_about(run, kernels, name, cases):
    done = run(kernels, *on(name), *only(*cases), status=0)
    assert {result["case"]: result["status"] for result in done.results} == dict.fromkeys(
        cases, "pass")


def test_a_missing_extension_is_named(run, kernels):
    [result] = run(kernels, *on("pocl7"), *only("subgroups.in_branch.double")).results
    assert result["status"] == "skip"
    assert "subgroupAdd in a branch" in result["message"]
    assert "cl_khr_subgroup_non_uniform_arithmetic" in result["message"]


def under_oclgrind(run, *arguments):
    return run(*arguments, *on(driver("oclgrind") + ",OCLGRIND_DATA_RACES=1"))


def test_oclgrind_finds_no_race_or_bad_access(run, kernels):
    done = under_oclgrind(run, kernels, *only("core.*", "wide.*"))
    assert not_passed(done) == {}
    assert [result["log"] for result in done.results if result.get("log")] == []


@pytest.mark.parametrize("statement, complaint", [
    ("scratch[0] = i;", "data race"),
    ("scratch[i + 4u] = i;", "Invalid write"),
])
def test_a_complaint_of_oclgrind_would_be_seen(run, spec, statement, complaint):
    path = spec(f"""
        local: 4
        buffers:
          ids: {{type: uint, expect: i}}
        kernel: |
          shared uint scratch[4];
          void main() {{
              uint i = invocation_index();
              ids[i] = i;
              {statement}
          }}
        """)
    [result] = under_oclgrind(run, path).results
    assert complaint in result["log"]
