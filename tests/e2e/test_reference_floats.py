"""The reference's bounds on floats: every driver is within them, and half precision is not."""

import pytest
from conftest import ROOT, on
from faulty import faulty

SPECS = ROOT / "tests/e2e/bounds"
DRIVERS = ["lavapipe", "lavapipe26", "swiftshader", "pocl", "pocl7", "intel", "rusticl", "oclgrind"]


def failures(done):
    return {result["case"] for result in done.results if result["status"] == "fail"}


@pytest.mark.parametrize("name", DRIVERS)
def test_kernels_pass_with_no_tolerance(run, name):
    done = run(SPECS / "kernels", *on(name), status=0)
    assert [(result["status"], result.get("unchecked")) for result in done.results] == [
        ("pass", None)] * 3


@pytest.mark.parametrize("step, cases", [
    ("FAdd", {"softmax", "dot_product", "normalisation"}),
    ("FMul", {"dot_product", "normalisation"}),
    ("FDiv", {"softmax"}),
    ("Exp", {"softmax"}),
    ("InverseSqrt", {"normalisation"}),
])
def test_one_step_in_half_precision_fails(run, step, cases):
    done = run(SPECS / "kernels", *on(faulty("lavapipe26", f"float.half_precision.{step}")))
    assert failures(done) == cases and "allowed: " in done.stdout
    assert {result.get("blame") for result in done.results if result["case"] in cases} == {"driver"}


@pytest.mark.parametrize("name", DRIVERS)
def test_every_function_is_within_its_bound(run, name):
    done = run(SPECS / "functions.yaml", *on(name))
    assert not failures(done), done.stdout
    assert "pass" in {result["status"] for result in done.results}
