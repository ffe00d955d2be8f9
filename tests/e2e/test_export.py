"""Reproducers fail on a faulty driver and pass on a sound one, with nothing of crosslane."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from conftest import ROOT, crosslane, driver, on
from faulty import faulty

TESTER = next(Path("/usr/lib").glob("*/piglit/bin/cl-program-tester"), "cl-program-tester")
FORMAT_SPECS = ROOT / "tests/e2e/format"
SQUARES = """
    about: "Squares. */ \\\\ \\n#error a header stays a comment ??/"
    local: 16
    groups: 3
    values:
      shift: {type: ivec3, value: [0, 0, 7]}
    buffers:
      squares: {type: uint, expect: i * i + 7u}
      roots:
        type: float
        expect: -sqrt(float(i + 2u))
        tolerance: {ulp: 8}
      zeros: {type: float, expect: 0}
    kernel: |
      void main() {
          uint i = invocation_index();
          squares[i] = i * i + shift.z;
          roots[i] = -sqrt(float(i + 2u));
          zeros[i] = uintBitsToFloat(i << 31);
      }
    """


def environment(argument, folder):
    """What makes the loaders use a driver, given as for --driver."""
    file, *settings = argument.split(",")
    chosen = {"VK_DRIVER_FILES": file}
    if file.endswith(".icd"):
        (folder / "only.icd").write_text(Path(file).read_text())
        chosen = {"OCL_ICD_VENDORS": f"{folder}/"}
    return {**os.environ, **chosen, **dict(setting.split("=", 1) for setting in settings)}


@pytest.fixture
def reproduce(tmp_path):
    """Exports from one driver. Returns the text, and a function that runs it on a driver."""
    def export(form, source, *case):
        text = crosslane("export", *case, "--format", form, *on(source), status=0).stdout
        path = tmp_path / ("reproducer.c" if form == "c" else "reproducer.cl")
        path.write_text(text)
        command = [TESTER, path]
        if form == "c":
            command = [tmp_path / "reproducer"]
            library = "-lvulkan" if "-lvulkan" in text else "-lOpenCL"
            subprocess.run(["cc", "-Wall", "-Werror", path, library, "-o", *command], check=True)

        def run_on(argument, *words):
            return subprocess.run([*command, *words], env=environment(argument, tmp_path),
                                  text=True, capture_output=True, timeout=120)
        return text, run_on
    return export


@pytest.mark.parametrize("form, name", [("c", "lavapipe"), ("c", "pocl"), ("piglit", "pocl")])
def test_fails_on_the_faulty_driver_alone(reproduce, spec, form, name):
    broken = faulty(name, "ids.last_group_dropped_x")
    text, run_on = reproduce(form, broken, spec(SQUARES))
    assert "Result: fail: squares: 16 of 48 elements differ" in text and name in text
    assert run_on(driver(name)).returncode == 0
    assert run_on(broken).returncode == 1


@pytest.mark.parametrize("form", ["c", "piglit"])
@pytest.mark.parametrize("stored, status", [(0x3f800002, 0), (0x3f800003, 1), (0x7fc00000, 1)])
def test_a_tolerance_is_kept(reproduce, spec, form, stored, status):
    _, run_on = reproduce(form, "intel" if form == "c" else "pocl", spec(f"""
        values:
          bits: {{type: uint, value: {stored}}}
        buffers:
          a: {{type: float, expect: 1.0000001, tolerance: {{ulp: 1}}}}
        kernel: void main() {{ a[0] = uintBitsToFloat(bits); }}
        """))
    assert run_on(driver("pocl")).returncode == status


@pytest.mark.parametrize("name", ["lavapipe26", "intel"])
@pytest.mark.parametrize("case", [
    "steps.queued", "offset.near", "offset.past_the_group_count_limit", "constants.true",
    "uniform_and_range.std140", "nested_types.opencl", "branches"])
def test_c_carries_every_key(reproduce, name, case):
    _, run_on = reproduce("c", name, case, FORMAT_SPECS)
    assert run_on(driver(name)).stdout.endswith("PASS\n")
    assert run_on(faulty(name, "no_launch")).returncode == 1


@pytest.mark.parametrize("name, device", [("lavapipe", "llvmpipe"), ("pocl", "pthread")])
def test_c_runs_only_on_the_device_asked_for(reproduce, name, device):
    _, run_on = reproduce("c", name, "smoke.vec3_value")
    assert run_on(driver(name), device).returncode == 0
    done = run_on(driver(name), "absent")
    assert done.returncode == 2 and "no device has that name" in done.stdout


@pytest.mark.parametrize("case", [
    "atomics.float.operations.add.float.buffer", "launch.robust.loads.uint.divergent",
    "shared.blocks.aliases.bytes", "float.modes.rounding.to_even.float.sum"])
def test_c_enables_the_extensions_of_its_kernel(reproduce, case):
    _, run_on = reproduce("c", "lavapipe26", case)
    validated = run_on(driver("lavapipe26") + ",VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation")
    assert validated.stdout.endswith("PASS\n") and "VUID" not in validated.stdout
    assert run_on(faulty("lavapipe26", "no_launch")).returncode == 1


def test_c_takes_any_nan_for_a_nan(reproduce, spec):
    _, run_on = reproduce("c", "lavapipe", spec("""
        values:
          nan: {type: uint, value: 0xffc00123}
        buffers:
          a: {type: float, count: 2, expect: uintBitsToFloat(0x7fc00000u)}
        kernel: void main() { a[0] = uintBitsToFloat(nan); a[1] = 1.0; }
        """))
    assert run_on(driver("lavapipe")).stdout.splitlines()[1:] == [
        "a[1], byte 0: expected a NaN, got 0x3f800000", "FAIL: 1 wrong"]


@pytest.mark.parametrize("name", ["lavapipe26", "pocl"])
def test_c_holds_only_the_code_that_its_case_needs(reproduce, spec, name):
    path = spec("""
        local: 4
        buffers:
          ids: {type: uint, expect: i}
        kernel: |
          void main() { ids[gl_GlobalInvocationID.x] = gl_GlobalInvocationID.x; }
    """)
    text, run_on = reproduce("c", name, path)
    unneeded = "interval|partition|staged|Specializ|Fence|WaitForEv|Push|Base|#if "
    assert not re.findall(unneeded, text)
    assert run_on(driver(name)).returncode == 0


def test_millions_of_ids_stay_short(reproduce):
    text, run_on = reproduce("c", "lavapipe", "smoke.global_id.many_items")
    assert len(text) < 50_000 and run_on(driver("lavapipe")).returncode == 0


def test_other_subgroups_are_no_failure(reproduce):
    _, run_on = reproduce("c", "lavapipe", "smoke.ballot.own")
    assert run_on(driver("lavapipe-4")).returncode == 2


def test_a_broken_partition_is_reproduced(reproduce, spec):
    _, run_on = reproduce("c", "lavapipe", spec("""
        local: [4, 4]
        buffers:
          a: {type: uint, expect: subgroupAdd(1u)}
        kernel: void main() { a[invocation_index()] = subgroupAdd(1u); }
        """))
    assert "is taken" in run_on(driver("lavapipe")).stdout
    assert run_on(driver("lavapipe26")).returncode == 0


def test_a_crash_is_reproduced(reproduce, spec):
    broken = faulty("lavapipe", "crash")
    text, run_on = reproduce("c", broken, spec(SQUARES))
    assert "Result: crash" in text
    assert run_on(broken).returncode < 0 and run_on(driver("lavapipe")).returncode == 0


def test_piglit_takes_native_vectors(reproduce):
    _, run_on = reproduce("piglit", "pocl", "smoke.vec3_array.opencl")
    assert '{"result": "pass" }' in run_on(driver("pocl")).stdout


def test_amber_script_holds_the_case(spec):
    text = crosslane("export", spec(SQUARES), "--format", "amber", *on("lavapipe"), status=0).stdout
    assert text.startswith("#!amber\n") and "\n#error" not in text
    assert "RUN pipeline0 3 1 1" in text
    assert "EXPECT buffer_squares IDX 4096 EQ 7 8 11 16 23 32 43 56\n" in text


def test_amber_asks_once_for_an_extension_that_the_header_names(spec):
    path = spec("""
        about: Needs VK_KHR_8bit_storage
        values:
          v: {type: uint8_t, value: 1}
        buffers:
          a: {type: uint8_t, expect: 1}
        kernel: void main() { a[0] = v; }
        """)
    text = crosslane("export", path, "--format", "amber", *on("lavapipe"), status=0).stdout
    assert text.count("\nDEVICE_EXTENSION VK_KHR_8bit_storage\n") == 1


@pytest.mark.parametrize("form, name, case, construct", [
    ("amber", "lavapipe", "offset.near", "a launch offset"),
    ("amber", "lavapipe", "nested_types.scalar", "scalar_layout"),
    ("amber", "lavapipe", "steps.blocking", "memory: staged"),
    ("piglit", "intel", "uniform_and_range.std140", "range"),
    ("piglit", "intel", "offset.near", "only in part"),
    ("c", "lavapipe", "tickets", "order: any"),
])
def test_what_a_format_lacks_is_named(spec, form, name, case, construct):
    tickets = spec("buffers:\n  a: {type: uint, expect: 0, order: any}\n"
                   "kernel: void main() { a[0] = 0u; }\n", "tickets.yaml")
    done = crosslane("export", case, FORMAT_SPECS, tickets, "--format", form, *on(name), status=2)
    assert construct in done.stderr and done.stdout == ""


def test_a_reproducer_is_for_one_case_and_device():
    assert "one case" in crosslane("export", "smoke.*", *on("lavapipe"), status=2).stderr
    done = crosslane("export", "smoke.vec3_value", *on("lavapipe", "lavapipe26"), status=2)
    assert "--device" in done.stderr


FROM_THE_REFERENCE = """
    local: 16
    groups: 2
    buffers:
      counter: {type: uint, count: 1, init: 0, ignore: true}
      roots: {type: float, reference: true}
      some: {type: uint, reference: true}
    kernel: |
      void main() {
          uint i = invocation_index();
          roots[i] = exp2(float(i) * 0.1) * 0.7;
          if (i % 3u == 0u) some[i] = i < 8u ? atomicAdd(counter[0], 1u) : i * i;
      }
    """


@pytest.mark.parametrize("form, name, fault", [
    ("c", "lavapipe26", "float.half_precision.FMul"), ("c", "intel", "float.function.exp2-exp")])
def test_the_values_of_the_reference_are_carried(reproduce, spec, form, name, fault):
    _, run_on = reproduce(form, name, spec(FROM_THE_REFERENCE))
    assert run_on(driver(name)).returncode == 0
    assert run_on(faulty(name, fault)).returncode == 1


def test_piglit_takes_the_exact_values_of_the_reference(reproduce, spec):
    exact = FROM_THE_REFERENCE.replace("exp2(float(i) * 0.1) * 0.7", "float(i + 1u) * 0.5")
    _, run_on = reproduce("piglit", "pocl", spec(exact.replace("i < 8u", "false")))
    assert run_on(driver("pocl")).returncode == 0
    assert run_on(faulty("pocl", "ids.last_group_dropped_x")).returncode == 1


def test_amber_takes_the_bounds_of_the_reference(spec):
    text = crosslane("export", spec(FROM_THE_REFERENCE), "--format", "amber", *on("lavapipe26"),
                     status=0).stdout
    low, high = (int(re.search(rf"buffer_roots IDX 4096 {test} (\d+)", text)[1])
                 for test in ("GE", "LE"))
    assert low < 0x3f333333 < high < low + 16
    # Those before have a ticket, which is not checked.
    assert re.search(r"buffer_some IDX 4124 EQ \d+ \d+ 81 ", text)


def test_a_kernel_with_no_right_answer_is_not_exported(spec):
    racing = spec(FROM_THE_REFERENCE.replace("some[i] =", "some[0] ="))
    done = crosslane("export", racing, "--format", "c", *on("lavapipe26"), status=2)
    assert "data race on some[0]" in done.stderr


@pytest.mark.parametrize("form, name, case", [
    *[("c", "lavapipe26", case) for case in ["rows.float.reference", "blocks", "entries", "lanes"]],
    *[("c", "pocl", case) for case in ["blocks", "steps", "reverse"]],
    ("piglit", "pocl", "reverse"),
])
def test_a_users_shader_with_its_headers(reproduce, form, name, case):
    text, run_on = reproduce(form, name, case, ROOT / "tests/e2e/own")
    assert "item.h" not in text and "twice.h" not in text
    done = run_on(driver(name))
    assert done.returncode == 0, done.stdout + done.stderr
