"""Whose fault a failure is, and how the reports say so."""

import json
from xml.etree import ElementTree

import pytest
from conftest import crosslane, on
from faulty import faulty
from reference_kernels import spec_text
from saved import save_run

RACE = "data race on s[63]\nrace.yaml:10  written by <local> (63,0,0)"


def failure(blame, reason):
    return {"status": "fail", "message": "res: 1 of 64 elements differ", "about": "A sum.",
            "blame": blame, "blame_reason": reason}


@pytest.mark.parametrize("blame, reason, line", [
    ("driver", "the reference passes", "blame: the driver: the reference passes"),
    ("kernel", RACE, "blame: the kernel or its spec, not the driver: data race on s[63]"),
    ("unknown", "too much work", "blame: unknown: too much work"),
])
def test_the_second_line_says_whose_it_is(tmp_path, blame, reason, line):
    folder = save_run(tmp_path / "run", {"vulkan-x-1": {"sum": failure(blame, reason)}})
    lines = crosslane("report", folder, status=1).stdout.splitlines()
    assert lines[0].startswith("FAIL sum on") and lines[1] == f"  {line}"
    story = ElementTree.parse(folder / "junit.xml").findtext(".//failure").splitlines()
    assert story[1] == line
    for place in reason.splitlines()[1:]:
        assert lines[2] == f"    {place}" and story[2] == place
    assert (folder / "failures.csv").read_text().splitlines()[1:] == ["sum,Fail"]


@pytest.mark.parametrize("others", ["pass", "fail"])
@pytest.mark.parametrize("blame, is_named", [("driver", True), ("kernel", False)])
def test_an_undefined_kernel_makes_no_odd_one_out(tmp_path, others, blame, is_named):
    failed = failure(blame, "why")
    odd, usual = (failed, "pass") if others == "pass" else ("pass", failed)
    folder = save_run(tmp_path / "run", {"vulkan-x-1": {"sum": odd}, "vulkan-y-1": {"sum": usual},
                                         "opencl-z-1": {"sum": usual}})
    assert ("The odd one out is vulkan-x-1" in crosslane("compare", folder).stdout) == is_named


def test_a_regression_of_an_undefined_kernel_says_so(tmp_path):
    before = save_run(tmp_path / "before", {"vulkan-x-1": {"sum": "pass"}})
    after = save_run(tmp_path / "after", {"vulkan-x-2": {"sum": failure("kernel", RACE)}})
    told = crosslane("compare", before, after, status=1).stdout
    assert "pass -> fail, by the kernel's fault" in told


def expecting(expectation, kernel, extra=""):
    return extra + spec_text(kernel, res=f"{{type: uint, {expectation}}}")


UNSET = "uint u;\nif (i > 999u) u = 1u;\nres[i] = u ^ data[i] * 0x9e3779b1u;"
TICKETS = "res[i] = atomicAdd(flag[0], 1u);"
WAITS = "while (atomicAdd(flag[0], 0u) < gl_WorkGroupID.x) {}\natomicAdd(flag[0], 1u); res[i] = i;"
ROOTS = """
    requires: device.inf_nan
    buffers:
      minus: {type: float, init: -1}
      res: {type: uint, expect: 1}
    kernel: "void main() { res[0] = uint(isnan(sqrt(minus[0]))); }"
"""
NATIVE = """
    buffers:
      res: {type: uint, expect: 1}
    opencl_c: "kernel void test(global uint *res) { res[0] = 2; }"
"""
ROUNDED = """
    buffers:
      x: {type: float, init: 2}
      res: {type: float, expect: 1.4142135, tolerance: {absolute: 5e-8}}
    kernel: "void main() { res[0] = sqrt(x[0]); }"
"""
ROWS = spec_text("res[i] = gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID;", groups=1,
                 local=[11, 3], res="{type: uint, expect: i}")

# Name: the spec, the driver, its fault, the blame, and a part of the reason.
STORIES = {
    "lost_group": (expecting("expect: i", "res[i] = i;"), "lavapipe26", "ids.last_group_dropped_x",
                   "driver", "the kernel is well defined"),
    "crash": (expecting("expect: i", "res[i] = i;"), "intel", "crash", "driver", "well defined"),
    "hang": (expecting("expect: i", "res[i] = i;"), "lavapipe26", "hang", "driver", "well defined"),
    "wrong_expectation": (expecting("expect: i", "res[i] = l;"), "intel", None,
                          "kernel", "the reference misses the expectation too"),
    "race": (expecting("expect: i ^ 63u", "s[l] = i;\nres[i] = s[63u - l];"), "lavapipe26", None,
             "kernel", "data race on s[63]"),
    "unset": (expecting("expect: i", UNSET), "intel", None, "kernel", "an uninitialised variable"),
    "crash_of_undefined": (expecting("expect: i", "res[i + 1u] = i;"), "lavapipe26", "crash",
                           "kernel", "out of bounds"),
    "assumed_size": (expecting("expect: 32", "res[i] = subgroupAdd(1u);"), "lavapipe26", None,
                     "kernel", "misses the expectation too"),
    "assumed_order": (expecting("expect: i", TICKETS), "lavapipe26", "ids.launch_runs_twice",
                      "unknown", "may be right, because of the order of atomics"),
    "any_order": (expecting("expect: i, order: any", TICKETS), "lavapipe26",
                  "ids.launch_runs_twice", "unknown", "one of many answers"),
    "any_order_of_one_answer": (expecting("expect: i, order: any", "res[i ^ 1u] = i;"),
                                "lavapipe26", "ids.last_group_dropped_x", "driver", "well defined"),
    "condition": (expecting("satisfies: 'final(res)[i] < 128u'", TICKETS), "lavapipe26",
                  "ids.launch_runs_twice", "unknown", "one of many answers"),
    "beyond_rounding": (ROUNDED, "lavapipe26", "float.low_bits_lost.Sqrt-5",
                        "driver", "well defined"),
    "rounding": (ROUNDED.replace("sqrt(x[0])", "x[0] / 1.4142135"), "lavapipe26",
                 "float.low_bits_lost.FDiv-4", "unknown", "the rounding of a float"),
    "waiting": (expecting("expect: i", WAITS), "lavapipe26", "hang", "unknown", "may wait"),
    "promise_of_opencl": (ROOTS, "intel", "no_launch", "unknown", "requires device.inf_nan"),
    "guessed_size": (expecting("expect: 16", "res[i] = subgroupAdd(1u);"), "intel", "crash",
                     "unknown", "subgroup size is not known"),
    "uneven_subgroups": (ROWS, "intel", None, "unknown", "with those that the device formed"),
    "opencl_c": (NATIVE, "intel", None, "unknown", "does not run OpenCL C"),
}


@pytest.mark.parametrize("name", STORIES)
def test_blame_of_a_real_failure(run, spec, name):
    text, device, fault, blame, reason = STORIES[name]
    limit = ["--timeout", "2"] if fault == "hang" else []
    done = run(spec(text), *on(faulty(device, fault) if fault else device), "--no-retry", *limit,
               status=1)
    result, = done.results
    assert result["blame"] == blame and reason in result["blame_reason"], done.stdout
    assert "witness" not in result
    junit = ElementTree.parse(done.output / "junit.xml").findtext(".//testcase/*")
    for report in done.stdout, junit:
        assert reason in next(line for line in report.splitlines() if "blame: " in line)
    assert reason in (done.output / "report.html").read_text()


@pytest.mark.parametrize("kernel, blame", [
    ("res[i] = data[i] + 1u;", "driver"), ("res[i] = blank[i] + data[i] + 1u;", "kernel")])
def test_the_odd_one_out_is_named_only_for_a_sound_kernel(run, spec, kernel, blame):
    done = run(spec(expecting("compare: true", kernel)), status=1,
               *on("intel", "swiftshader", faulty("lavapipe26", "integer.opcode.IAdd-BitwiseOr")))
    records = map(json.loads, (done.output / "results.jsonl").read_text().splitlines())
    assert blame in {record.get("blame") for record in records if record["type"] == "agreement"}
    assert ("odd one out" in done.stdout) == (blame == "driver"), done.stdout


@pytest.mark.parametrize("expectation, is_asked", [("i", False), ("l", True)])
def test_only_a_failure_starts_blame(run, spec, expectation, is_asked):
    text = expecting("expect: i", f"res[i] = {expectation};")
    done = run(spec(text), *on("lavapipe26"), "--no-retry")
    assert ("blame" in done.results[0]) == is_asked
