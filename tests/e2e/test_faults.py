"""The backends on devices that are minimal, absurd or failing, made by tests/faulty."""

import itertools
import re

import pytest

from conftest import ROOT, on
from faulty import faulty

REAL = ["lavapipe", "oclgrind"]
QUERIES = ROOT / "spec/queries"

# Uses every object that a job can have.
EVERYTHING = """
    matrix: {turn: [first, second]}
    launch: queued
    values:
      step: {type: uint, value: 3}
    buffers:
      terms: {type: uint, kind: uniform, count: 4, init: i + 1u}
      sums: {type: uint, memory: staged, init: i, expect: "i + 2u * (3u + terms[i])"}
    groups: 4
    kernel: |
      void main() { uint i = invocation_index(); sums[i] += step + terms[i]; }
    steps: [{}, {}]
"""


def statuses(done):
    return [result["status"] for result in done.results]


@pytest.mark.parametrize("real", REAL)
def test_failure_of_each_call_in_turn_is_named_and_costs_one_case(run, spec, real, tmp_path):
    path = spec(EVERYTHING)
    named = set()
    for number in itertools.count(1):
        fired = tmp_path / f"fired{number}"
        done = run(path, *on(faulty(real, "fail_call", at=number, once=fired)), "--jobs=1",
                   "--no-retry", "--no-batch")
        if not fired.exists() or statuses(done) == ["pass", "fail"]:
            break
        output = done.stdout + done.stderr
        call = re.search(r"(\w+) returned \w+_OUT_OF_HOST_MEMORY", output)
        # The device is not listed, or the first case fails, or the answer was not needed.
        # A loader may turn the failure of a call of its own into "no device".
        assert (done.returncode, statuses(done), bool(call) or "no device" in output) in [
            (3, [], True), (1, ["fail", "pass"], True), (0, ["pass", "pass"], False)], output
        named |= {call[1]} if call else set()
    assert named >= ({"vkCreateFence", "vkAllocateMemory", "vkWaitForFences"} if real == "lavapipe"
                     else {"clGetDeviceInfo", "clBuildProgram", "clEnqueueReadBuffer"})


@pytest.mark.parametrize("real", REAL)
def test_run_goes_on_after_a_lost_device(run, spec, real, tmp_path):
    done = run(spec(EVERYTHING), *on(faulty(real, "lost", once=tmp_path / "lost")), "--jobs=1",
               "--no-retry", status=1)
    assert statuses(done) == ["fail", "pass"]
    assert re.search("VK_ERROR_DEVICE_LOST|CL_OUT_OF_RESOURCES", done.results[0]["message"])


@pytest.mark.parametrize("real", REAL)
def test_minimal_device_passes_or_skips(run, spec, real):
    wide = spec("""
        buffers: {wide: {type: uint64_t, expect: i}}
        kernel: "void main() { wide[0] = 0ul; }"
    """, "wide.yaml")
    done = run(spec(EVERYTHING), wide, ROOT / "spec/bringup", QUERIES / "minimum.yaml",
               QUERIES / "largest_group.yaml", *on(faulty(real, "minimal")), "--validate", status=0)
    results = {result["case"]: result for result in done.results}
    assert results["case.first"]["status"] == "pass"
    assert results["queries.largest_group.x"]["status"] == "pass"
    assert results["wide"]["status"] == "skip" and "int64" in results["wide"]["message"]


@pytest.mark.parametrize("real", REAL)
@pytest.mark.parametrize("fault", ["zero_limits", "huge_limits"])
def test_absurd_limits_are_named_and_cost_one_device(run, spec, real, fault):
    done = run(spec(EVERYTHING), *on(faulty(real, fault), "lavapipe-4"), status=3)
    assert "the device reports an impossible" in done.stdout + done.stderr
    assert statuses(done) == ["pass", "pass"]


@pytest.mark.parametrize("real, fault, expected", [
    # The layer answers for every kernel, as a custom device must in OpenCL 3.0 and not in 3.1.
    ("pocl", "custom_device", {"ordinary": "pass"}),
    ("intel", "custom_device", {"ordinary": "fail"}),
    ("oclgrind", "custom_device", {"ordinary": "skip"}),
    ("pocl", "built_in_kernel", {"built_in": "pass", "ordinary": "pass"}),
    ("oclgrind", "built_in_kernel", {"built_in": "skip", "ordinary": "pass"}),
])
def test_global_work_size_follows_the_version(run, real, fault, expected):
    done = run(QUERIES / "global_work_size.yaml", *on(faulty(real, fault)), "--no-retry")
    got = {result["case"].split(".")[-1]: result["status"] for result in done.results}
    assert expected.items() <= got.items(), done.stdout


def test_group_over_the_kernels_limit_is_offered_to_opencl(run, spec):
    path = spec("""
        requires: kernel.max_group_size < 512u
        local: 512
        buffers: {ids: {type: uint, expect: i}}
        kernel: "void main() { ids[invocation_index()] = invocation_index(); }"
    """)
    done = run(path, *on(faulty("oclgrind", "low_kernel_limit")), status=0)
    assert statuses(done) == ["pass"]


@pytest.mark.parametrize("real", REAL)
def test_trace_names_the_call_that_crashed(run, spec, real):
    done = run(spec(EVERYTHING), *on(faulty(real, "crash")), "--trace", "--no-retry",
               "--filter=*.first", status=1)
    assert re.search("vkCmdDispatch|clEnqueueNDRangeKernel", done.results[0]["message"])
