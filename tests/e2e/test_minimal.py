"""The backends on the least devices that the APIs allow, which refuse any use beyond that."""

import pytest

from conftest import ROOT, on
from families import statuses
from faulty import EVERYTHING, faulty

SUITE = ROOT / "spec"

SPECS = {
    "wide": """
        buffers: {wide: {type: uint64_t, expect: i}}
        kernel: "void main() { wide[0] = 0ul; }"
    """,
    "native_long": """
        buffers: {low: {type: uint, expect: 7}}
        opencl_c: "kernel void test(global uint *low) { long wide = 7; *low = wide; }"
    """,
    "offset": """
        offset: 1
        buffers: {group: {type: uint, expect: 1}}
        kernel: "void main() { group[0] = gl_WorkGroupID.x; }"
    """,
    "large_group": """
        local: 129
        buffers: {ids: {type: uint, expect: i}}
        kernel: "void main() { ids[invocation_index()] = invocation_index(); }"
    """,
    "large_buffer": """
        buffers: {large: {type: uvec4, count: 65537, written: i == 0u, expect: uvec4(1)}}
        kernel: "void main() { large[0] = uvec4(1); }"
    """,
    "shared_vectors": """
        buffers: {last: {type: uint, expect: 7}}
        opencl_c: |
          kernel void test(global uint *last) {
              volatile local uint3 store[65];
              store[*last % 65].x = 7;
              *last = store[*last % 65].x;
          }
    """,
    "five_buffers": """
        buffers:
          a: {type: uint, init: 1}
          b: {type: uint, init: 2}
          c: {type: uint, init: 3}
          d: {type: uint, init: 4}
          sum: {type: uint, expect: 10}
        kernel: "void main() { sum[0] = a[0] + b[0] + c[0] + d[0]; }"
    """,
    # The upper half of a product is easiest to get from a wider integer.
    "extended_product": """
        buffers:
          a: {type: uint, init: 0x80000000u}
          high: {type: uint, expect: 0x40000000u}
        kernel: "void main() { uint low; umulExtended(a[0], a[0], high[0], low); }"
    """,
}


@pytest.mark.parametrize("real, fault, skips", [
    ("lavapipe", "minimal", {"wide": "int64", "offset": "launch_offset",
                             "large_group": "max_group_size",
                             "five_buffers": "max_storage_buffers"}),
    ("lavapipe", "version_1_1", {}),
    ("oclgrind", "minimal", {"wide": "int64", "large_group": "max_group_size",
                             "large_buffer": "max_storage_bytes"}),
    ("oclgrind", "version_1_2+embedded", {"wide": "int64", "large_buffer": "max_storage_bytes"}),
    ("oclgrind", "version_1_2", {}),
    ("oclgrind", "version_1_1", {}),
])
def test_what_fits_passes_and_the_rest_skips_by_name(run, spec, real, fault, skips):
    own = {name: spec(text, f"{name}.yaml") for name, text in SPECS.items()
           if "opencl_c" not in text}
    queries = ["minimum", "consistent", "built_in_kernel", "subgroup_info", "refused_group",
               "largest_group"]
    done = run(spec(EVERYTHING), *own.values(), SUITE / "bringup",
               *[SUITE / f"queries/{name}.yaml" for name in queries], *on(faulty(real, fault)),
               "--validate", "--no-retry", "-j1", status=0)
    results = {result["case"]: result for result in done.results}
    for name in ["case.queued", "case.blocking", *own]:
        assert results[name]["status"] == ("skip" if name in skips else "pass"), name
        assert skips.get(name, "") in results[name]["message"]
    assert all(result["message"] for result in done.results if result["status"] == "skip")


@pytest.mark.parametrize("fault, cause", [
    ("embedded", "CL_KERNEL_LOCAL_MEM_SIZE, 1040, is over CL_DEVICE_LOCAL_MEM_SIZE, 1024"),
    ("version_1_1", "needs OpenCL 1.2"),
])
def test_a_native_kernel_that_does_not_fit_skips(run, spec, fault, cause):
    [result] = run(spec(SPECS["shared_vectors"]), *on(faulty("oclgrind", fault))).results
    assert (result["status"], result["message"]) == ("skip", cause)


def test_subgroups_are_queried_through_the_extension_before_opencl_2_1(run):
    done = run(SUITE / "bringup/19_subgroup_ids.yaml", *on(faulty("intel", "version_2_0")),
               "--trace", status=0)
    assert statuses(done.results) == {"19_subgroup_ids": "pass"}
    assert "trace: clGetKernelSubGroupInfoKHR" in done.results[0]["log"]


@pytest.mark.parametrize("real, fault, name, sign", [
    ("lavapipe", "version_1_0+hidden", "offset", "forbidden: a function of Vulkan 1.1"),
    ("lavapipe", "non_coherent+hidden", "offset", "never written"),
    ("lavapipe", "compute_queue+hidden", "offset", "forbidden: queue family 0"),
    ("lavapipe", "least_limits+hidden", "large_group", "forbidden: a group of 129"),
    ("lavapipe", "least_limits+hidden", "five_buffers", "forbidden: a storage buffer count of 5"),
    ("pocl", "version_1_2+hidden", "offset", "forbidden: the device query"),
    ("oclgrind", "least_limits+hidden", "large_group", "over CL_KERNEL_WORK_GROUP_SIZE, 1"),
    ("oclgrind", "embedded+hidden", "large_buffer", "forbidden: a buffer of"),
    ("oclgrind", "embedded+hidden", "wide", "clBuildProgram returned CL_BUILD_PROGRAM_FAILURE"),
    ("oclgrind", "embedded", "native_long", "poisoned identifier"),
])
def test_each_restriction_is_enforced(run, spec, real, fault, name, sign):
    done = run(spec(SPECS[name]), *on(faulty(real, fault)), "--no-retry", "--verbose")
    assert done.returncode in (1, 3) and sign in done.stdout + done.stderr


def test_specs_that_fit_themselves_to_limits_allow_for_the_least(run):
    done = run(*[SUITE / f"{name}.yaml" for name in ("layout/opencl/sizes", "shared/capacity",
                                                     "ids/group_limit")],
               *on(faulty("oclgrind", "minimal")), "--no-retry")
    assert {result["status"] for result in done.results} == {"pass", "skip"}, done.stdout
