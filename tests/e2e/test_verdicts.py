"""Each check of what came back can fail, says what is wrong, and lets a right kernel pass."""

import pytest
from conftest import crosslane, on
from faulty import faulty

PAIR = "types:\n  Pair: {small: uint, wide: uvec2}\n"


def case(buffers, body, top="local: 8\n"):
    rows = "".join(f"  {name}: {{{keys}}}\n" for name, keys in buffers.items())
    return (f"{top}buffers:\n{rows}"
            f"kernel: |\n  void main() {{ uint i = invocation_index(); {body} }}\n")


def one(keys, body, top="local: 8\n"):
    return case({"a": keys}, body, top)


def near(expect, tolerance, stored):
    return one(f"type: float, expect: {expect}, tolerance: {{{tolerance}}}",
               f"a[i] = uintBitsToFloat({stored}u);")


TICKETS = {"next": "type: uint, count: 1, init: 0, ignore: true",
           "a": "type: uint, expect: i, order: any"}

FAILING = {
    "one_wrong_invocation": (
        one("type: uint, expect: i", "a[i] = i == 13u ? 99u : i;",
            "local: [2, 2]\ngroups: [2, 2]\n"),
        "a: 1 of 16 elements differ", "a[13]  group (0,1,0)  local (1,1,0)  byte 52",
        "expected  13", "got       99"),
    "lost_zero": (one("type: uint, expect: 0", "if (i < 7u) a[i] = 0u;"), "a[7]", "never written"),
    # Each value is expected somewhere, so one of the elements expects its own poison.
    **{f"lost_byte_{value}": (
        one(f"type: uint8_t, count: 1, expect: {value}", ""), "a: 1 of 1")
       for value in range(0x61, 0x7c)},
    "lost_within_tolerance": (
        one("type: float, expect: 0, tolerance: {absolute: 1.0e38}", ""), "never written"),
    "lost_under_condition": (one('type: uint, satisfies: "final(a)[i] > 0u"', ""), "never written"),
    "overrun": (one("type: uint, count: 16, expect: i", "a[i] = i;", "local: 64\n"),
                "a: written past its 16 elements", "at least 64"),
    "overrun_of_scratch": (
        case({"a": "type: uint, expect: i", "b": "type: uint, ignore: true"},
             "a[i] = i; b[i + 1u] = 0u;"), "b: written past", "at least 9"),
    "input_changed": (
        case({"a": "type: uint, expect: i", "b": "type: uint, init: 5"}, "a[i] = i; b[3] = 0u;"),
        "b: 1 of 8", "expected  5", "unchanged"),
    "unwritten_changed": (one("type: uint, expect: i, written: i < 4u", "a[i] = i;"), "a: 4 of 8"),
    "member_left_out_changed": (
        one("type: Pair, expect: {small: 1}", "a[i].small = 1u; a[i].wide.y = 2u;", PAIR),
        "a[0].wide", "byte 8"),
    "nan_expected": (near("nan", "ulp: 4", 0x46400000), "expected  nan"),
    "nan_got": (near(1.0, "absolute: 1.0e30", 0x7fc00000), "nan"),
    "infinity_expected": (near("inf", "relative: 1.0", 0x7f7fffff), "expected  inf"),
    "infinity_got": (near(3.0e38, "relative: 9.0", 0x7f800000), "got       inf"),
    "ulp_exceeded": (near(1.0, "ulp: 2", 0x3f800003), "3 ULP; 2 ULP allowed"),
    "normal_flushed": (near(2.0e-38, "ulp: 1", 0), "got       0"),
    "tolerance_of_other_member": (
        one("type: Two, expect: {x: 1, y: 1}, tolerance: {x: {absolute: 0.5}}",
            "a[i] = Two(1.25, 1.25);", "types:\n  Two: {x: float, y: float}\n"), "a[0].y"),
    "ticket_twice": (case(TICKETS, "a[i] = atomicAdd(next[0], 1u) | 1u;"), "a: 4 of 8", "missing"),
    "condition_false": (
        one('type: uint, satisfies: "final(a)[i] < 7u"', "a[i] = i;"), "a[7]", "final(a)[i] < 7u"),
    "index_from_wrong_output": (
        one('type: uint, satisfies: "final(a)[final(a)[i]] == i"', "a[i] = 99u;"),
        "what came back"),
}

BIT_FIELDS = ("ivec3(bitfieldReverse({0}(i * 37u)), bitfieldExtract({0}(i * 37u), 2, 20), "
              "bitfieldInsert({0}(i), {0}(i * 37u), 6, 12))")

PASSING = {
    "every_byte_value": one("type: uint8_t, expect: i", "a[i] = uint8_t(i);",
                            "local: 64\ngroups: 64\n"),
    "poison_asked_to_stay": one('type: uint, expect: "i < 4u ? i : a[i]"', "if (i < 4u) a[i] = i;"),
    "held_against_another_element": one('type: uint, expect: "final(a)[0]"', "a[i] = 5u;"),
    "components_swapped": one('type: uvec2, expect: "final(a)[i].yx"', "a[i] = uvec2(i);"),
    **{f"bit_fields_{kind}": one(f'type: ivec3, expect: "{BIT_FIELDS.format(kind)}"',
                                 f"a[i] = {BIT_FIELDS.format(kind)};")
       for kind in ("uint8_t", "int8_t", "uint16_t", "int16_t")},
    "either_zero": one("type: float, expect: 0.0", "a[i] = uintBitsToFloat(i << 31);"),
    "any_nan": near("nan", "ulp: 0", 0xffc00001),
    "ulp_met": near(1.0, "ulp: 2", 0x3f800002),
    "one_tolerance_is_enough": near(1.0, "ulp: 1, relative: 0.6", 0x3fc00000),
    "tickets": case(TICKETS, "a[i] = atomicAdd(next[0], 1u);"),
    "whole_struct_store": one('type: Pair, expect: "Pair(1u, uvec2(2u))"',
                              "a[i] = Pair(1u, uvec2(2u));", PAIR),
}


@pytest.fixture(params=["lavapipe", "pocl"])
def results(request, spec, run):
    def run_all(texts, status):
        for name, text in texts.items():
            path = spec(text, f"{name}.yaml")
        done = run(path.parent, "--no-retry", *on(request.param), status=status)
        return {result["case"]: result for result in done.results}
    return run_all


def test_wrong_kernels_fail(results):
    found = results({name: text for name, (text, *_) in FAILING.items()}, status=1)
    for name, (_, *words) in FAILING.items():
        said = found[name]["message"] + "\n" + found[name].get("detail", "")
        assert found[name]["status"] == "fail", (name, said)
        assert all(word in said for word in words), (name, said)


def test_right_kernels_pass(results):
    found = results(PASSING, status=0)
    assert {name: found[name]["status"] for name in PASSING} == dict.fromkeys(PASSING, "pass")


@pytest.mark.parametrize("layout, store, words", [
    ("std430", "((global int *)a)[3] = 0;", ["a[0] padding", "byte 12"]),
    ("opencl", "((global int *)a)[3] = 0;", None),
    ("opencl", "((global int *)a)[-1] = 0;", ["4 bytes before its start"]),
])
def test_bytes_around_a_vector(spec, run, layout, store, words):
    done = run(spec(f"""
        buffers:
          a: {{type: ivec3, layout: {layout}, expect: 1}}
        opencl_c: |
          kernel void test(global int *a) {{ vstore3((int3)1, 0, a); {store} }}
        """), *on("pocl"), status=1 if words else 0)
    assert all(word in done.stdout for word in words or [])


def test_a_wrong_ballot_names_subgroup_and_lane(spec, run):
    text = one("type: uvec4, expect: subgroupBallot(true)", "a[i] = subgroupBallot(i != 10u);",
               "local: 16\n")
    done = run(spec(text), *on("lavapipe"), status=1)
    assert "a: 8 of 16 elements differ" in done.stdout
    assert "a[9]  group (0,0,0)  local (9,0,0)  subgroup 1 lane 1  byte 144" in done.stdout
    assert "uvec4(0xff, 0x0, 0x0, 0x0)" in done.stdout
    assert "uvec4(0xfb, 0x0, 0x0, 0x0)" in done.stdout


def test_a_broken_partition_is_the_reason(spec, run):
    text = one("type: uint, expect: subgroupAdd(1u)", "a[i] = subgroupAdd(1u);", "local: [4, 4]\n")
    old, = run(spec(text), *on("lavapipe"), status=1).results
    assert "share a subgroup id and lane" in old["message"]
    run(spec(text), *on("lavapipe26"), status=0)


@pytest.mark.parametrize("real", ["lavapipe", "pocl"])
def test_a_wrong_value_once_seen_is_never_a_pass(spec, run, real):
    done = run(spec(one("type: uint, expect: i", "a[i] = i;")), "--repeat", 11, "-j1",
               *on(faulty(real, "every_second_launch")), status=1)
    assert done.results[0]["status"] in ("fail", "flake")


def test_a_launch_may_run_out_of_resources(spec, run):
    result, = run(spec(one("type: uint, expect: i", "a[i] = i;")),
                  *on(faulty("oclgrind", "out_of_resources"))).results
    assert result["status"] == "skip" and "CL_OUT_OF_RESOURCES, which OpenCL" in result["message"]


def test_a_kernel_with_subgroups_also_runs_without_their_recording(spec, run):
    # The first launch records them, and is right.
    broken = on(faulty("lavapipe", "every_second_launch"))
    path = spec(one("type: uint, expect: 3", "a[i] = subgroupMax(3u);"))
    result, = run(path, *broken, "--no-retry", status=1).results
    assert result["message"] == "without the code that records subgroups, a: 8 of 8 elements differ"
    assert "SubgroupLocalInvocationId" not in result["driver_source"]
    crashing = on(faulty("lavapipe", "crash", at=2))
    for driver, records in (broken, False), (crashing, False), (on("lavapipe"), True):
        text = crosslane("export", "case", path, "--format", "c", *driver, status=0).stdout
        assert (".holds_lanes = 1" in text) == records


def test_a_large_output_is_checked_to_its_last_byte(spec, run):
    body = "if (i != 99999u) a[i] = i; if (i == 0u) a[100000] = 0u;"
    for memory in "mapped", "staged":
        path = spec(one(f"type: uint, memory: {memory}, expect: i", body,
                        "local: 100\ngroups: 1000\n"))
        for result in run(path, *on("lavapipe", "pocl"), "--no-retry", status=1).results:
            assert "a: 1 of 100000 elements differ; a: written past" in result["message"]
            assert "a[99999]" in result["detail"] and "never written" in result["detail"]
