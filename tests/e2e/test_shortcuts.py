"""Caches and shared builds save work, and change no verdict."""

import hashlib
import re
import subprocess

import pytest
from conftest import BINARY, ROOT, crosslane, on
from families import NEEDS_THE_IMPOSSIBLE, family, statuses
from faulty import faulty

SAME_KERNEL = """
    matrix:
      start: [1, 2, 3]
      error: [0, 1]
    local: 4
    values:
      step: {type: uint, value: $start}
    buffers:
      numbers: {type: uint, init: i + $start, expect: i + 2 * $start + $error}
    kernel: |
      void main() { numbers[invocation_index()] += step; }
    """

# The SPIR-V is the same in all of these, and only the program around it differs.
SAME_MODULE = """
    matrix:
      given: [5, 6]
    constants:
      number: {type: uint, value: $given, specialize: true}
    buffers:
      seen: {type: uint, expect: $given}
    kernel: |
      void main() { seen[0] = number; }
    """

BUILDS = {"lavapipe": "vkCreateComputePipelines", "pocl": "clBuildProgram"}


def verdicts(done):
    """A litmus test's message has counts, which differ from run to run."""
    return {result["case"]: (result["status"], "outcomes" in result or result["message"],
                             result.get("detail")) for result in done.results}


def builds(done, real):
    return [result["log"].count(BUILDS[real]) for result in done.results]


@pytest.mark.parametrize("real, shards", [("lavapipe", 16), ("intel", 96)])
def test_verdicts_are_the_same_both_ways(spec, run, real, shards):
    own = spec(SAME_KERNEL).parent
    spec(SAME_MODULE, "module.yaml")
    spec(NEEDS_THE_IMPOSSIBLE, "impossible.yaml")
    spec(family("right", "wrong", wrong=["wrong"]), "family.yaml")
    seen = set()
    for cases in [own], [ROOT / "spec", "--shard", f"1/{shards}"]:
        quick = run(*cases, *on(real), "--no-retry")
        plain = run(*cases, *on(real), "--no-retry", "--no-shortcuts")
        assert verdicts(quick) == verdicts(plain)
        seen |= {result["status"] for result in quick.results}
    # A shard may hold one of the driver's known crashes.
    assert seen - {"crash"} == {"pass", "fail", "skip"}


@pytest.mark.parametrize("real", BUILDS)
def test_cases_that_differ_in_data_share_a_kernel(spec, run, real):
    options = [spec(SAME_KERNEL), *on(real), "-j1", "--trace", "--no-retry"]
    done = run(*options, status=1)
    assert [result["status"] for result in done.results] == ["pass", "fail"] * 3
    # Each failure is confirmed with a kernel of its own.
    assert builds(done, real) == [1, 1, 0, 1, 0, 1]
    assert builds(run(*options, "--no-shortcuts", status=1), real) == [1] * 6


@pytest.mark.parametrize("real", BUILDS)
def test_another_specialisation_is_another_kernel(spec, run, real):
    done = run(spec(SAME_MODULE), *on(real), "-j1", status=0)
    assert [result["message"] for result in done.results] == ["", ""]


def test_a_kernel_that_breaks_a_shared_program_fails_alone(spec, run):
    labels = [*"abcdefghi", "boom", *"jklmno"]
    done = run(spec(family(*labels)), *on(faulty("intel", "refuse_build", marker="boom")), "-j1",
               "--trace", status=1)
    assert statuses(done.results) == {**dict.fromkeys(labels, "pass"), "boom": "fail"}
    # The half without it still shares a program.
    assert builds(done, "pocl")[:8] == [0] * 8


def test_a_fault_of_the_shared_program_is_unexpected_and_can_be_seen_again(spec, run):
    # Only in a batch does a kernel's name have a number.
    fault = faulty("pocl", "no_launch", marker="kernel_main_1")
    spec(family("a", "b"), "first.yaml")
    specs = spec(family("c"), "second.yaml").parent
    done = run(specs, *on(fault), "-j1", status=1)
    assert statuses(done.results) == {"a": "pass", "b": "fail", "c": "pass"}
    [failure] = [result for result in done.results if result["status"] == "fail"]
    assert failure["passes_alone"] and failure["neighbours"] == ["first.a", "second.c"]
    assert "passes alone, but fails in a program shared" in failure["message"]
    again = subprocess.run(failure["again"], shell=True, capture_output=True, text=True)
    assert again.returncode == 1 and "FAIL first.b" in again.stdout
    run(specs, *on(fault), "--filter", "first.b", status=0)
    updated = crosslane("baseline", specs / "fails.txt", done.output, status=0)
    assert "shared program" in updated.stderr and not (specs / "fails.txt").read_text()


class Cache:
    """The SPIR-V cache after one run of two cases."""

    def __init__(self, spec, run, home):
        self.arguments = [spec(family("one", "two")), *on("lavapipe"), "-j1"]
        self.home, self.runner = home, run
        self.run(status=0)
        self.files = self.list()
        assert len(self.files) == 2

    def run(self, *options, status):
        return self.runner(*self.arguments, *options, status=status,
                           env={"XDG_CACHE_HOME": str(self.home)})

    def list(self):
        return sorted(self.home.glob("crosslane/spirv/*/*"))


@pytest.fixture
def cache(spec, run, tmp_path):
    return Cache(spec, run, tmp_path / "cache")


def test_the_cache_is_read_unless_shortcuts_are_off(cache):
    # A sound entry whose module ignores the index: gl_GlobalInvocationID becomes gl_WorkGroupID.
    file = cache.files[0]
    built_in = [bytes([11, 0, 0, 0, which, 0, 0, 0]) for which in (28, 26)]
    rest = file.read_bytes()[32:].replace(*built_in)
    file.write_bytes(hashlib.sha256((file.parent.name + file.name).encode() + rest).digest() + rest)
    cache.run(status=1)
    cache.run("--no-shortcuts", status=0)


@pytest.mark.parametrize("damage", [
    lambda own, other: b"",
    lambda own, other: own[:-4],
    lambda own, other: own[:-40] + bytes([own[-40] ^ 1]) + own[-39:],
    lambda own, other: other,
], ids=["empty", "cut", "flipped", "swapped"])
def test_a_damaged_entry_is_made_again(cache, damage):
    own, other = (file.read_bytes() for file in cache.files)
    cache.files[0].write_bytes(damage(own, other))
    cache.run(status=0)
    assert cache.files[0].read_bytes() == own


def test_a_cache_that_cannot_be_written_is_only_slower(cache):
    # Permissions would not stop root.
    cache.files[0].unlink()
    cache.files[0].mkdir()
    assert cache.run(status=0).stderr == ""
    cache.home = cache.files[1]
    assert cache.run(status=0).stderr == ""


def test_a_full_folder_is_emptied(cache):
    cache.files[0].unlink()
    for number in range(128):
        cache.files[0].with_name(str(number)).touch()
    cache.run(status=0)
    assert cache.files[0].exists() and len(cache.list()) <= 2


def test_another_build_has_entries_of_its_own(cache, tmp_path):
    rebuilt = tmp_path / "crosslane"
    subprocess.run(["cp", BINARY, rebuilt], check=True)
    cache.runner(*cache.arguments, status=0, binary=rebuilt,
                 env={"XDG_CACHE_HOME": str(cache.home)})
    assert len(cache.list()) == 4


def test_one_wrong_bit_among_many_right_elements_is_found(spec, run):
    done = run(spec("""
        matrix:
          width: [8, 16, 32, 64]
          wrong: [0, 1023, 1024, 4999]
        local: 50
        groups: 100
        buffers:
          ids: {type: "uint${width}_t", expect: i}
        kernel: |
          void main() {
              uint i = invocation_index();
              ids[i] = uint${width}_t(i) ^ uint${width}_t(i == $wrong) << $width - 1;
          }
        """), *on("lavapipe"), "--no-retry", status=1)
    assert len(done.results) == 16
    for result in done.results:
        assert result["message"] == "ids: 1 of 5000 elements differ"
        assert result["detail"].startswith(f"ids[{result['case'].split('.')[-1]}] ")


def test_the_benchmark_runs_and_every_entrant_passes():
    done = subprocess.run([ROOT / "ci/benchmark/run", "--crosslane", BINARY, "--runs", "1",
                           "--kernels", "2", "--ids", "2000", "--cases", "1000"],
                          capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert len(re.findall(r"\d x .*\(at (most|least) ", done.stdout)) == 16
