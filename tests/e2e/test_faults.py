"""The backends on devices that say absurd or unusual things of themselves."""

import pytest

from conftest import ROOT, on
from families import statuses
from faulty import EVERYTHING, QUICK_DRIVERS, faulty

QUERIES = ROOT / "spec/queries"


@pytest.mark.parametrize("real, fault, kind, cause", [
    *[(real, *row) for real in QUICK_DRIVERS for row in [
        ("zero_limits", "launches", "impossible max_group_size"),
        ("zero_limits", "alignments", "impossible storage_alignment"),
        ("huge_limits", "alignments", "impossible storage_alignment")]],
    ("lavapipe", "zero_limits", "counts", "no compute queue"),
    ("oclgrind", "huge_limits", "counts", "CL_DEVICE_MAX_WORK_ITEM_SIZES: its size in bytes"),
    ("oclgrind", "version_1_0", "open", "needs OpenCL 1.1"),
    ("oclgrind", "big_endian", "open", "the device is big-endian"),
])
def test_an_unusable_device_is_named_and_the_others_run(run, spec, real, fault, kind, cause):
    done = run(spec(EVERYTHING), *on(faulty(real, fault, at=kind), "lavapipe-4"), "-j1", status=3)
    assert cause in done.stderr
    assert statuses(done.results) == {"queued": "pass", "blocking": "pass"}


@pytest.mark.parametrize("real, fault, kind, status, cause", [
    *[(real, "zero_limits", "sizes", "skip", "over the device's limit of 0")
      for real in QUICK_DRIVERS],
    ("lavapipe", "zero_limits", "buffers", "skip", "limit of 0 (max_allocation_bytes)"),
    ("lavapipe", "zero_limits", "resources", "skip", "maxPerStageResources is 0"),
    ("lavapipe", "zero_limits", "allocations", "skip", "maxMemoryAllocationCount, 0"),
    ("lavapipe", "zero_limits", "requirements", "fail", "vkGetBufferMemoryRequirements"),
    ("lavapipe", "huge_limits", "requirements", "fail", "vkGetBufferMemoryRequirements"),
    ("lavapipe", "huge_limits", "counts", "pass", ""),
])
def test_an_absurd_limit_is_named_in_each_result(run, spec, real, fault, kind, status, cause):
    done = run(spec(EVERYTHING), *on(faulty(real, fault, at=kind)), "-j1", "--no-retry")
    assert statuses(done.results) == {"queued": status, "blocking": status}
    assert all(cause in result["message"] for result in done.results)


@pytest.mark.parametrize("real", QUICK_DRIVERS)
@pytest.mark.parametrize("fault, kind", [
    ("huge_limits", "launches"), ("huge_limits", "sizes"), ("zero_limits", "sizes")])
def test_cases_fitted_to_an_absurd_limit_neither_crash_nor_blame_the_spec(run, real, fault, kind):
    names = ["largest_group", "minimum", "refused_group", "shared_bytes"]
    done = run(*[QUERIES / f"{name}.yaml" for name in names], *on(faulty(real, fault, at=kind)),
               "-j1", "--no-retry")
    assert {"pass", "skip"} <= {result["status"] for result in done.results} <= {
        "pass", "skip", "fail"}, done.stdout
    if fault == "zero_limits":
        assert statuses(done.results)["max_shared_bytes"] == "fail"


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
    assert expected.items() <= statuses(done.results).items(), done.stdout


def test_group_over_the_kernels_limit_is_offered_to_opencl(run, spec):
    path = spec("""
        requires: kernel.max_group_size < 512u
        local: 512
        buffers: {ids: {type: uint, expect: i}}
        kernel: "void main() { ids[invocation_index()] = invocation_index(); }"
    """)
    done = run(path, *on(faulty("oclgrind", "low_kernel_limit")), status=0)
    assert statuses(done.results) == {"case": "pass"}
