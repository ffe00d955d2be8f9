"""Modules from other compilers than glslang, and optimised ones, mean the same everywhere."""

from pathlib import Path

import assembly
import pytest
import structured_flow
from conftest import ROOT, crosslane, on

HERE = Path(__file__).parent
EVERY_KIND = ["lavapipe26", "intel", "reference"]
FLOW_SEEDS = 24
OPTIMISED = ["smoke.*", "control.branches.*", "control.loops.*", "control.functions.*",
             "atomics.in_control_flow.*", "shared.barrier_placement.*"]


def not_passed(done):
    assert done.results, done.stdout + done.stderr
    return {result["case"]: result["message"] for result in done.results
            if result["status"] != "pass"}


def write(folder, modules):
    for name, (text, expectation, *version) in modules.items():
        assembly.write(folder, name, text, f'expect: "{expectation}"', *version)
    return folder


@pytest.mark.parametrize("name", EVERY_KIND)
def test_instructions_that_glslang_never_writes(run, tmp_path, name):
    done = run(write(tmp_path / "specs", assembly.EVERYWHERE), *on(name), "--validate")
    assert not_passed(done) == {}


@pytest.mark.parametrize("name", ["lavapipe26", "intel", "pocl", "oclgrind", "reference"])
def test_variable_pointers(run, tmp_path, name):
    assert not_passed(run(write(tmp_path / "specs", assembly.POINTER_VALUES), *on(name))) == {}


@pytest.mark.parametrize("name, right, wrong, finding", [
    ("OpPhi_walks_a_buffer", "%place %own", "%place %result", "offset 256 is out of bounds"),
    ("OpPtrAccessChain_goes_back", "%u0 %u63", "%u0 %u0", "offset -4 is out of bounds"),
    ("OpPtrAccessChain_goes_back", "%last %place", "%result %place", "outside its domain"),
    ("OpVariable_holds_a_pointer", "OpStore %kept %either", "", "a null pointer"),
    ("OpVariable_holds_a_pointer", "%right %i", "%right %u0", "data race"),
])
def test_the_reference_follows_a_pointer_to_its_fault(run, tmp_path, name, right, wrong, finding):
    text, *rest = assembly.POINTER_VALUES[name]
    folder = write(tmp_path / "specs", {name: (text.replace(right, wrong), *rest)})
    assert finding in run(folder, *on("reference"), status=1).results[0]["message"]


@pytest.mark.parametrize("name", [*EVERY_KIND, "pocl7"])
def test_a_shuffles_distance_has_any_width(run, tmp_path, name):
    modules = {f"{way}_{bits}": assembly.shuffle(way, bits)
               for way in ("Up", "Down", "Xor") for bits in (8, 64)}
    assert not_passed(run(write(tmp_path / "specs", modules), *on(name))) == {}


@pytest.mark.parametrize("name", ["lavapipe26", "intel", "pocl"])
def test_random_control_flow(run, tmp_path, name):
    for seed in range(FLOW_SEEDS):
        assembly.write(tmp_path / "specs", f"seed{seed}", structured_flow.module(seed),
                       "reference: true")
    assert not_passed(run(tmp_path / "specs", *on(name))) == {}


@pytest.mark.parametrize("name", [*EVERY_KIND, "oclgrind"])
def test_bindings_and_layouts(run, name):
    assert not_passed(run(HERE / "bindings", *on(name), "--validate")) == {}


@pytest.mark.parametrize("name", EVERY_KIND)
def test_a_part_of_the_suite_optimised(run, name):
    done = run(ROOT / "spec", *(word for glob in OPTIMISED for word in ("--filter", glob)),
               "--optimize", *on(name), "--baseline", ROOT / "ci/baselines", status=0)
    assert sum(result["status"] == "pass" for result in done.results) > 100


@pytest.mark.parametrize("name", EVERY_KIND)
def test_the_translators_kernels_optimised(run, name):
    assert not_passed(run(HERE / "kernels", "--optimize", *on(name))) == {}


LOOP = """
    local: 2
    buffers:
      sums: {type: uint, init: 5, expect: 10}
    kernel: |
      uint add_up(uint count) {
          uint sum = 0u;
          for (uint n = 0u; n < count; n++)
              sum += n;
          return sum;
      }
      void main() {
          sums[PLACE] = add_up(sums[invocation_index()]);
      }
"""


def test_the_key_and_the_option_optimise(spec):
    text = LOOP.replace("PLACE", "invocation_index()")
    plain, asked = spec(text), spec("    optimize: true" + text, "asked.yaml")
    shown = [crosslane("show", *words, status=0).stdout for words in [
        ("case", plain), ("case", plain, "--optimize"), ("asked", asked)]]
    assert [("OpPhi" in text, "fn_add_up" in text) for text in shown] == [
        (False, True), (True, False), (True, False)]


def test_an_optimised_kernel_keeps_its_lines_and_its_run_says_so(run, spec):
    path = spec(LOOP.replace("PLACE", "0"))
    done = run(path, "--optimize", *on("reference"), status=1)
    [result] = done.results
    assert "data race" in result["message"] and "case.yaml:12 " in result["detail"]
    assert "--optimize" in result["again"]
    resumed = crosslane("run", path, *on("reference"), "-o", done.output, "--resume", status=2)
    assert "another --optimize" in resumed.stderr


def test_what_the_optimiser_changes_is_not_laid_to_the_driver(run, spec):
    [result] = run(spec("""
        optimize: true
        buffers:
          zero: {type: uint, init: 0x80000000u}
          sum: {type: uint, expect: 0}
        kernel: |
          void main() { sum[0] = floatBitsToUint(uintBitsToFloat(zero[0]) + 0.0); }
        """), *on("intel"), status=1).results
    assert result["blame"] == "kernel" and "optimiser changed" in result["blame_reason"]


def test_an_optimised_kernel_is_promised_no_infinities(run):
    cases = ["--filter", "float.signed_zero", "--filter", "float.special_values.products.float"]
    run(ROOT / "spec", *cases, *on("intel"), status=0)
    done = run(ROOT / "spec", *cases, *on("intel"), "--optimize", status=3)
    assert [result["message"] for result in done.results] == ["requires device.inf_nan"] * 2
