"""The reference as a device, and as the source of expected values."""

import functools
import re

import pytest
from conftest import crosslane, on, read_results
from faulty import faulty
from reference_kernels import SOUND, UNDEFINED, VARYING, build, spec_text

TABLES = {"undefined": {name: build(row[1:]) for name, row in UNDEFINED.items()},
          "sound": {name: build(row) for name, row in SOUND.items()},
          "varying": {name: build(row[2:]) for name, row in VARYING.items()}}
REAL = [pytest.param(name, marks=pytest.mark.loads_driver) for name in ("lavapipe26", "intel")]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """The results of a whole table on a device, by name."""
    @functools.cache
    def run_table(name, device):
        folder = tmp_path_factory.mktemp(name)
        for case, text in TABLES[name].items():
            (folder / f"{case}.yaml").write_text(text)
        crosslane("run", folder, *on(device), "--output", folder / "out")
        return {result["case"]: result for result in read_results(folder / "out")}
    return run_table


def marked_lines(text):
    return [number for mark in "12" for number, line in enumerate(text.splitlines(), 1)
            if mark in line.partition("//")[2]]


@pytest.mark.parametrize("name", UNDEFINED)
def test_undefined_behaviour_is_named_with_its_places(table, name):
    result = table("undefined", "reference")[name]
    told = result["message"] + "\n" + result.get("detail", "")
    assert result["status"] == "fail" and result["blame"] == "kernel", told
    assert UNDEFINED[name][0] in told
    places = re.findall(rf"{name}\.yaml:(\d+)  .* by local \(\d+,0,0\) of group \(\d,0,0\)", told)
    assert list(map(int, places)) == marked_lines(TABLES["undefined"][name]), told


@pytest.mark.loads_driver
def test_an_undefined_kernel_is_the_error_of_its_spec(run, spec):
    for name in "read_after_write", "division":
        done = run(spec(TABLES["undefined"][name]), *on("lavapipe26"), status=2)
        assert done.results[0]["status"] == "error"
        assert "the kernel has no right answer" in done.stdout and UNDEFINED[name][0] in done.stdout


@pytest.mark.parametrize("name", ["read_after_write", "division", "absent_lane"])
def test_check_finds_it_without_a_device(spec, name):
    done = crosslane("check", spec(TABLES["undefined"][name]), status=2)
    assert UNDEFINED[name][0] in done.stdout + done.stderr


@pytest.mark.parametrize("device", ["reference", "reference,SUBGROUP_SIZE=3", *REAL])
def test_sound_twins_pass_with_all_checked(table, device):
    results = table("sound", device)
    assert {name: (result["status"], result.get("message", ""))
            for name, result in results.items()} == dict.fromkeys(SOUND, ("pass", ""))


@pytest.mark.parametrize("device", ["reference", *REAL])
def test_what_may_differ_is_counted_and_not_checked(table, device):
    results = table("varying", device)
    for name, (reason, count, *_) in VARYING.items():
        result = results[name]
        assert (result["status"], result.get("unchecked")) == ("pass", count), result
        assert reason in result["message"] and f"{name}.yaml:" in result["message"]


@pytest.mark.parametrize("check, is_noted", [("expect: i", True), ("expect: i, order: any", False)])
def test_an_expectation_that_needs_the_references_order_gets_a_note(run, spec, check, is_noted):
    text = spec_text("res[i] = atomicAdd(flag[0], 1u);", res=f"{{type: uint, {check}}}")
    result, = run(spec(text), *on("reference"), status=0).results
    assert ("128 elements are as expected here, but may rest on the order of atomics"
            in result["message"]) == is_noted


def test_a_case_with_nothing_left_skips(run, spec):
    kernel = "res[atomicAdd(flag[0], 1u)] = i;"
    result, = run(spec(spec_text(kernel)), *on("lavapipe26")).results
    assert result["status"] == "skip" and "nothing is left to check" in result["message"]


def test_a_kernel_that_writes_nothing_checks_nothing(spec):
    done = crosslane("check", spec(spec_text("if (i > 999u) res[i] = i;")), status=2)
    assert "checks nothing" in done.stdout + done.stderr


@pytest.mark.parametrize("kernel, fault, told", [
    ("res[i] = i;", "ids.last_group_dropped_x", "64 of 128 elements differ"),
    ("res[i] = subgroupInclusiveAdd(i);", "subgroups.scan.InclusiveScan-Reduce", "differ"),
    ("if (subgroupAll(l % 2u == 0u) || i == 0u) res[i] = i;", "subgroups.opcode.All-Any",
     "must come back unchanged"),
])
def test_a_faulty_driver_fails(run, spec, kernel, fault, told):
    done = run(spec(spec_text(kernel)), *on(faulty("lavapipe26", fault)), status=1)
    assert told in done.stdout and done.results[0]["blame"] == "driver"


@pytest.mark.parametrize("name", ["lavapipe26-4", "swiftshader", "intel"])
def test_it_runs_over_the_subgroups_that_the_device_formed(run, spec, name):
    # Some drivers start a subgroup with each row, and others fill them in order.
    text = spec_text("res[i] = subgroupInclusiveAdd(i) * 100u + gl_SubgroupID;", local=[5, 3])
    result, = run(spec(text), *on(name), status=0).results
    assert result["status"] == "pass" and not result.get("unchecked")


STEPS = """
    local: 32
    buffers:
      sums: {type: float, count: 4, ignore: true}
      res: {type: float, count: 1, reference: true}
    steps:
      - groups: 4
        kernel: |
          shared float parts[32];
          void main() {
              parts[gl_LocalInvocationIndex] = sqrt(float(invocation_index()));
              barrier();
              if (gl_LocalInvocationIndex > 0u) return;
              float sum = 0.0;
              for (int n = 0; n < 32; n++) sum += parts[n];
              sums[gl_WorkGroupID.x] = sum;
          }
      - local: 1
        kernel: "void main() { res[0] = sums[0] + sums[1] + sums[2] + sums[3]; }"
"""


def test_bounds_and_poison_pass_from_step_to_step(run, spec):
    done = run(spec(STEPS), *on("lavapipe26", "intel"), status=0)
    assert [result["status"] for result in done.results] == ["pass"] * 2
    done = run(spec(STEPS.replace("groups: 4", "groups: 3")), *on("lavapipe26"), status=2)
    assert "a buffer that was given no contents (sums)" in done.stdout
    assert "read by local (0,0,0) in launch 2" in done.stdout


ASSEMBLY = """
    buffers:
      res: {type: uint, reference: true}
    spirv: |
      OpCapability Shader
      OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %main "main" %res
      OpExecutionMode %main LocalSize 1 1 1
      OpDecorate %array ArrayStride 4
      OpMemberDecorate %block 0 Offset 0
      OpDecorate %block Block
      OpDecorate %res DescriptorSet 0
      OpDecorate %res Binding 0
      DECORATION
      %void = OpTypeVoid
      %function = OpTypeFunction %void
      %uint = OpTypeInt 32 0
      %array = OpTypeRuntimeArray %uint
      %block = OpTypeStruct %array
      %to_block = OpTypePointer StorageBuffer %block
      %to_uint = OpTypePointer StorageBuffer %uint
      %res = OpVariable %to_block StorageBuffer
      %zero = OpConstant %uint 0
      %one = OpConstant %uint 1
      %most = OpConstant %uint 0x7fffffff
      %main = OpFunction %void None %function
      %entry = OpLabel
      %value = INSTRUCTION
      %element = OpAccessChain %to_uint %res %zero %zero
      OpStore %element %value
      END
      OpFunctionEnd
"""


@pytest.mark.parametrize("instruction, promise, end, finding", [
    ("OpUndef %uint", "", "OpReturn", "from OpUndef"),
    ("OpIAdd %uint %one %one", "", "OpUnreachable", "marked as unreachable"),
    ("OpIAdd %uint %most %one", "NoSignedWrap", "OpReturn", "an overflow"),
    ("OpIAdd %uint %most %one", "NoUnsignedWrap", "OpReturn", None),
    ("OpISub %uint %zero %one", "NoUnsignedWrap", "OpReturn", "an overflow"),
    ("OpISub %uint %zero %one", "NoSignedWrap", "OpReturn", None),
    ("OpIMul %uint %most %most", "NoUnsignedWrap", "OpReturn", "an overflow"),
    ("OpShiftLeftLogical %uint %most %one", "NoSignedWrap", "OpReturn", "an overflow"),
    ("OpShiftLeftLogical %uint %most %one", "NoUnsignedWrap", "OpReturn", None),
])
def test_what_only_assembly_can_say(spec, instruction, promise, end, finding):
    text = ASSEMBLY.replace("INSTRUCTION", instruction).replace("END", end)
    text = text.replace("DECORATION", promise and f"OpDecorate %value {promise}")
    done = crosslane("run", spec(text), *on("reference"), status=1 if finding else 0)
    assert (finding or "1 passed") in done.stdout


def test_a_kernel_too_large_is_a_skip(run, spec):
    kernel = "uint a[100000];\nfor (int n = 0; n < 100000; n++) a[n] = i;\nres[i] = a[i];"
    result, = run(spec(spec_text(kernel, local=1024)), *on("reference")).results
    assert result["status"] == "skip" and "too large for the reference" in result["message"]


@pytest.mark.parametrize("setting", ["SUBGROUP_SIZE=0", "SUBGROUP_SIZE=129", "TYPO=1"])
def test_a_bad_setting_is_refused(spec, setting):
    done = crosslane("run", spec(TABLES["sound"]["barrier"]), *on(f"reference,{setting}"), status=2)
    assert "SUBGROUP_SIZE=N" in done.stderr


def test_it_is_no_default_device():
    assert "reference" not in crosslane("devices").stdout
