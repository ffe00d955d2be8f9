"""`crosslane fuzz`, `reduce` and `export --format spec`."""

import os
import re
import signal
import subprocess

import pytest
import yaml

from conftest import BINARY, ROOT, crosslane, driver, on, read_results
from faulty import faulty

XOR_IN_LOOP = "combined.in_loop.BitwiseXor-BitwiseOr"

pytestmark = pytest.mark.loads_driver

BUSY = """
    about: Only the xor in the loop matters.
    matrix: {rounds: [5]}
    local: 16
    groups: 3
    values:
      step: {type: uint, value: 3}
    buffers:
      terms: {type: uint, init: i * 7u + 1u}
      spare: {type: vec2, init: vec2(i), expect: vec2(i) * 2.0}
      mixed: {type: uint, expect: "(terms[i] ^ 5u) + 3u"}
    kernel: |
      #include "twice.glsl"
      shared uint tile[16];
      void main() {
          uint i = invocation_index();
          tile[gl_LocalInvocationIndex] = terms[i];
          barrier();
          spare[i] = twice(spare[i]); // not at fault
          uint x = tile[gl_LocalInvocationIndex];
          for (uint n = 0u; n < ${rounds}u; n++) {
              x ^= 5u;
          }
          if (i < 100u) mixed[i] = x + step;
      }
"""
TWICE = "vec2 twice(vec2 x) { return x * 2.0; }\n"


def fuzz(folder, *arguments, status):
    done = crosslane("fuzz", "--output", folder, *arguments, status=status)
    done.results = read_results(folder)
    done.findings = sorted((folder / "findings").iterdir())
    return done


def statements(text):
    return text.count(";")


@pytest.mark.parametrize("size, first", [(1, 0), (5, 60), (64, 120)])
def test_random_kernels_are_well_defined_and_leave_nothing_unchecked(tmp_path, size, first):
    done = fuzz(tmp_path, "--seeds", f"{first}..{first + 59}",
                *on(f"reference,SUBGROUP_SIZE={size}"), status=0)
    ends = [(each["status"], each.get("unchecked")) for each in done.results]
    assert ends == [("pass", None)] * 60


def test_random_kernels_pass_on_both_apis(tmp_path):
    done = fuzz(tmp_path, "--seeds", "0..11", *on("lavapipe26", "oclgrind"), status=0)
    assert [each["status"] for each in done.results] == ["pass"] * 24
    assert not done.findings


def test_a_fault_is_found_and_reduced_and_is_then_no_news(tmp_path, run):
    arguments = "--seeds", "0..23", *on(faulty("lavapipe26", XOR_IN_LOOP))
    [finding] = fuzz(tmp_path / "first", *arguments, status=1).findings
    kernel = yaml.safe_load(finding.read_text())["kernel"]
    assert "^" in kernel and statements(kernel) <= 15
    run(finding, *on("lavapipe26"), status=0)
    [result] = run(finding, *on(faulty("lavapipe26", XOR_IN_LOOP)), status=1).results
    assert result["blame"] == "driver"
    again = fuzz(tmp_path / "second", *arguments, "--known", finding.parent, status=0)
    assert not again.findings and f"known {finding}" in again.stdout


def test_a_failure_that_looks_known_is_reduced_to_prove_it(tmp_path, spec):
    known = spec("""
        buffers:
          y: {type: uint, init: 7, reference: true}
        kernel: |
          void main() { y[0] = (y[0] ^ 5u) * 9u; }
    """, "known/product.yaml")
    crosslane("fuzz", "--seeds", "0..0", "-o", tmp_path / "out", "--known", known,
              *on(faulty("lavapipe26", "combined.feeds.BitwiseXor-IMul")))
    [result] = read_results(tmp_path / "out")
    assert result["status"] == "fail" and "reduced" in result["detail"]


def test_the_results_of_another_command_are_kept(tmp_path, spec, run):
    spec(TWICE, "twice.glsl")
    earlier = run(spec(BUSY), *on("reference"), status=0)
    done = crosslane("fuzz", "--seeds", "0..0", "-o", earlier.output, *on("reference"), status=2)
    assert "another command" in done.stderr and read_results(earlier.output) == earlier.results


def test_a_crash_is_a_finding(tmp_path):
    bad = faulty("lavapipe26", "crash", at="build")
    done = fuzz(tmp_path, "--seeds", "0..0", *on(bad), status=1)
    [finding] = done.findings
    assert "a crash" in finding.read_text() and done.results[0]["status"] == "crash"


def test_a_silent_crash_is_known_by_its_frame(tmp_path):
    bad = faulty("lavapipe26", "abort", at="build")
    done = fuzz(tmp_path, "--seeds", "0..0", *on(bad), status=1)
    [finding] = done.findings
    assert "in the frame act_out" in yaml.safe_load(finding.read_text())["about"]


@pytest.mark.parametrize("seed, tool", [(756, "glslang"), (16330, "SPIRV-Tools' optimiser")])
def test_a_kernel_that_a_tool_spoils_is_skipped(tmp_path, seed, tool):
    done = fuzz(tmp_path, "--seeds", f"{seed}..{seed + 1}", *on("reference"), status=0)
    skipped, = [result for result in done.results if result["status"] == "skip"]
    assert f"what {tool} made of the kernel is not a valid" in skipped["message"]


def test_shards_share_out_the_seeds_and_merge(tmp_path):
    folders = [tmp_path / "1", tmp_path / "2"]
    runs = [fuzz(folder, "--seeds", "3..7", "--shard", f"{folder.name}/2", *on("reference"),
                 status=0) for folder in folders]
    names = [[each["case"] for each in done.results] for done in runs]
    assert names == [["fuzz.seed_4", "fuzz.seed_6"], ["fuzz.seed_3", "fuzz.seed_5", "fuzz.seed_7"]]
    assert "5 passed" in crosslane("report", *folders, "-o", tmp_path / "all", status=0).stdout


def test_an_interrupted_run_leaves_valid_output(tmp_path):
    with subprocess.Popen([BINARY, "fuzz", "--seconds", "600", "-o", tmp_path, *on("reference")],
                          stdout=subprocess.PIPE, text=True) as process:
        assert "seeds]" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=120)
    assert process.returncode == -signal.SIGINT
    assert read_results(tmp_path)
    crosslane("report", tmp_path, status=0)


@pytest.mark.parametrize("arguments, message", [
    (["--seeds", "5..4", "-o", "x"], "--seeds takes FROM..TO"),
    (["--seeds", "5", "-o", "x"], "--seeds takes FROM..TO"),
    (["--seconds", "-1", "-o", "x"], "--seconds takes"),
    ([], "fuzz needs --output"),
    (["--known", "absent", "-o", "x"], "absent"),
])
def test_bad_options_are_refused(tmp_path, arguments, message):
    assert message in crosslane("fuzz", *arguments, *on("reference"), cwd=tmp_path, status=2).stderr


def test_a_written_case_is_reduced_to_what_the_fault_needs(spec, run):
    spec(TWICE, "twice.glsl")
    bad = faulty("lavapipe26", XOR_IN_LOOP)
    text = crosslane("reduce", spec(BUSY), *on(bad), status=0).stdout
    reduced = yaml.safe_load(text)
    assert len(reduced["buffers"]) == 1 and "groups" not in reduced and "values" not in reduced
    assert not re.search("barrier|twice|tile", text) and statements(reduced["kernel"]) <= 7
    run(spec(text, "small/reduced.yaml"), *on(bad), status=1)
    run(spec(text, "small/reduced.yaml"), *on("lavapipe26", "reference"), status=0)


@pytest.mark.parametrize("check", ["reference", "compare"])
def test_a_shader_of_the_users_own_is_reduced(spec, run, check):
    spec("""
        #version 450
        #define UNUSED 4
        layout(local_size_x = 8) in;
        layout(binding = 0) buffer Words { uint words[]; };
        void main() {
            uint x = words[gl_GlobalInvocationID.x];
        #if UNUSED > 2
            x = x * 3u + 1u;
        #endif
            for (uint n = 0u; n < 3u; n++) x ^= 5u;
            words[gl_GlobalInvocationID.x] = x;
        }
    """, "mix.comp")
    case = spec(f"shader: mix.comp\nbuffers:\n  words: {{init: i, {check}: true}}\n")
    bad = faulty("lavapipe26", XOR_IN_LOOP)
    text = crosslane("reduce", case, *on(bad), status=0).stdout
    assert "UNUSED" not in text and "^" in text
    run(spec(text, "elsewhere/reduced.yaml"), *on(bad), status=1)


@pytest.mark.parametrize("check", ["expect: i / 4u", "compare: true"])
def test_opencl_c_is_reduced_against_a_second_device(spec, check):
    case = spec("""
        local: 4
        buffers:
          ids: {type: uint, CHECK}
        groups: 2
        opencl_c: |
          kernel void test(global uint *ids) {
              uint spare = 7 * get_local_id(0);
              spare += 2;
              ids[get_global_id(0)] = get_group_id(0);
          }
    """.replace("CHECK", check))
    bad = faulty("oclgrind", "ids.function.get_group_id-get_global_id")
    refusal = crosslane("reduce", case, *on(bad), status=2).stderr
    assert ("choose also a device" if "expect" in check else "fails on no device") in refusal
    text = crosslane("reduce", case, *on(bad, "oclgrind"), status=0).stdout
    assert "weaker" in text and "spare" not in text and "get_group_id" in text


def test_a_case_that_passes_or_is_undefined_is_not_reduced(spec):
    kernel = "kernel: |\n  void main() { uint x; y[0] = %s; }\n"
    buffers = "buffers:\n  y: {type: uint, expect: 77}\n"
    done = crosslane("reduce", spec(buffers + kernel % "77u"), *on("lavapipe26"), status=2)
    assert "fails on no device" in done.stderr
    done = crosslane("reduce", spec(buffers + kernel % "x"), *on("lavapipe26"), status=2)
    assert "not the driver's" in done.stderr and "uninitialised" in done.stderr


def test_the_recipe_for_a_binary_module(spec, tmp_path):
    page = (ROOT / "docs/finding-faults.md").read_text()
    recipe = re.search(r"### A binary module.*?```sh\n(.*?)```", page, re.S)[1]
    source = spec("""
        #version 450
        layout(binding = 0) buffer Words { uint words[]; };
        void main() {
            uint x = words[0];
            if (x > 99u) words[0] = x / 3u;
            words[0] = (x ^ 5u) * 9u;
        }
    """, "big.comp")
    subprocess.run(["glslangValidator", "-V", source, "-o", tmp_path / "big.spv"], check=True)
    (tmp_path / "case.yaml").write_text(
        "shader: big.spv\nbuffers:\n  words: {binding: 0, init: 7, reference: true}\n")
    subprocess.run(["sh", "-ec", recipe], cwd=tmp_path, check=True, capture_output=True, env={
        **os.environ, "PATH": f"{BINARY.parent}:{os.environ['PATH']}",
        "DRIVER": faulty("lavapipe26", "combined.feeds.BitwiseXor-IMul")})
    small = subprocess.check_output(["spirv-dis", tmp_path / "small.spv"], text=True)
    assert "OpBitwiseXor" in small and "OpUDiv" not in small


def test_an_exported_spec_stands_alone(spec, run):
    spec(TWICE + "// costs $5\n", "twice.glsl")
    text = crosslane("export", spec(BUSY), "--format", "spec", status=0).stdout
    assert "matrix" not in text and "#include" not in text and "n < 5u" in text
    run(spec(text, "elsewhere/alone.yaml"), "--driver", driver("lavapipe26"), status=0)
