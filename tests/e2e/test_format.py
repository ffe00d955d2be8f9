"""Every key of the spec format, on both APIs; what skips says why."""

import pytest
from conftest import ROOT, crosslane, on

SPECS = ROOT / "tests/e2e/format"
SIMPLE = "buffers:\n  a: {type: uint, expect: i}\nkernel: |\n  %s\n"
STORE = "void main() { a[invocation_index()] = invocation_index(); }"


def test_every_key_works(run):
    done = run(SPECS, "--validate", *on("lavapipe26", "intel"), status=0)
    skipped = {(result["case"], result["device"].split("-")[0])
               for result in done.results if result["status"] != "pass"}
    assert skipped == {("native_spirv", "opencl"), ("full_subgroups", "opencl")}


@pytest.mark.parametrize("name, top, kernel, reason", [
    ("lavapipe", "local: 1000000", STORE, "1000000, over the device's limit of 1024"),
    ("swiftshader", "local: [1, 1, 128]", STORE, "128, over the device's limit of 64"),
    ("lavapipe", "subgroup_size: 64", STORE, "64 cannot be required; the device offers 8"),
    ("lavapipe", "requires: device.opencl", STORE, "requires device.opencl"),
    ("lavapipe", "requires: kernel.subgroup_size > 8u", STORE, "requires kernel.subgroup_size"),
    ("lavapipe", "extensions: [cl_khr_fp64]", STORE, "requires cl_khr_fp64"),
    ("lavapipe", "", "shared uint s[99999]; void main() { s[a[0]] = 0u; }",
     "399996, over the device's limit of 32768"),
    ("lavapipe", "", "layout(binding = 1, r32ui) uniform uimage2D p;"
     " void main() { a[0] = imageLoad(p, ivec2(0)).x; }", "images"),
    ("swiftshader", "", "void main() { a[0] = uint(uint64_t(a[0]) >> 32); }", "lacks int64"),
    ("pocl", "", "void main() { a[0] = subgroupBallot(false).x; }", "subgroup_ballot"),
    ("pocl7", "local: 256", "void main() { a[0] = subgroupBallot(false).x; }", "128 bits"),
])
def test_a_skip_names_what_is_missing(spec, run, name, top, kernel, reason):
    result, = run(spec(f"{top}\n" + SIMPLE % kernel), *on(name), status=3).results
    assert result["status"] == "skip"
    assert reason in result["message"]


def test_a_kernel_for_the_other_api_is_named_before_other_requirements(spec, run):
    path = spec("""
        requires: device.api_version >= 300u
        buffers: {a: {type: uint, expect: 1}}
        opencl_c: "kernel void put(global uint *a) { *a = 1; }"
        """)
    result, = run(path, *on("lavapipe"), status=3).results
    assert result["message"] == "requires device.opencl"


def test_show_prints_every_form_and_the_layout():
    shown = crosslane("show", "smoke.struct_array.opencl", status=0).stdout
    for part in ["void main()", "OpEntryPoint GLCompute", "kernel void", "opencl, stride 48"]:
        assert part in shown
    rows = [line.split() for line in shown.splitlines()]
    assert ["4", "12", "(padding)"] in rows
    assert ["32", "4", "int", "after[i].mass"] in rows
