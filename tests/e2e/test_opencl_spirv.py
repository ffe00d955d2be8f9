"""--opencl-compiler and --opencl-options."""

import shlex
import subprocess

import pytest
from conftest import ROOT, crosslane, on
from faulty import faulty

RECIPE = ROOT / "docs/clang-spirv"
MACRO = """
    buffers: {seen: {type: uint, expect: 7}}
    opencl_c: "kernel void only(global uint *seen) { *seen = VALUE; }"
"""
SEVEN = """
    buffers: {seen: {type: uint, expect: 7}}
    kernel: "void main() { seen[0] = 7u; }"
"""


@pytest.fixture
def compiler(spec):
    def write(commands):
        path = spec(f"#!/bin/sh\n{commands}\n", "a compiler")
        path.chmod(0o755)
        return shlex.quote(str(path))
    return write


@pytest.mark.parametrize("name", ["intel", "pocl7"])
def test_the_smoke_specs_pass_through_spirv_and_never_as_source(run, name):
    done = run(ROOT / "spec/smoke", "--filter", "smoke.[!b]*", *on(name), "--opencl-compiler",
               RECIPE, "--trace", "--no-batch", status=0)
    assert [result["status"] for result in done.results].count("pass") > 10
    log = "".join(result.get("log", "") for result in done.results)
    assert "clCreateProgramWithIL" in log and "clCreateProgramWithSource" not in log


@pytest.mark.parametrize("way", [[], ["--opencl-compiler", RECIPE]])
def test_added_options_reach_the_compiler(run, spec, way):
    path = spec(MACRO)
    run(path, *on("intel"), *way, "--opencl-options", "-DVALUE=7 -cl-opt-disable", status=0)
    [result] = run(path, *on("intel"), *way, "--opencl-options", "-DVALUE=8", status=1).results
    assert result["status"] == "fail"
    again = subprocess.run(result["again"], shell=True, capture_output=True, text=True)
    assert again.returncode == 1 and "got       8" in again.stdout


@pytest.mark.parametrize("commands, message", [
    ("echo 'x.cl:1:2: error: no good' >&2; exit 1", "the offline compiler failed: no good"),
    ("kill -SEGV $$", "the offline compiler failed: "),
    ("true", "the offline compiler failed: "),
    (': > "$2"', "the offline compiler made no valid SPIR-V"),
    ('cp "$1" "$2"', "the offline compiler made no valid SPIR-V"),
    ("sleep 100", "the offline compiler did not finish within 2 s"),
])
def test_a_compilers_trouble_is_no_failure_of_the_driver(run, spec, compiler, commands, message):
    done = run(spec(SEVEN), *on("intel"), "--opencl-compiler", compiler(commands), "--timeout", 2)
    [result] = done.results
    assert done.returncode != 0 and result["status"] == "error" and "blame" not in result
    assert result["message"].startswith(message)


def test_a_wrong_value_is_not_laid_to_the_driver(run, spec, compiler):
    wrong = compiler(f'sed -i s/7u/8u/ "$1"; exec {RECIPE} "$@"')
    [result] = run(spec(SEVEN), *on("intel"), "--opencl-compiler", wrong, status=1).results
    assert (result["status"], result["blame"]) == ("fail", "unknown")
    assert "the offline compiler came before the driver" in result["blame_reason"]


def test_a_bad_option_is_no_failure_of_the_driver(run, spec):
    [result] = run(spec(SEVEN), *on("intel"), "--opencl-options", "-bogus").results
    assert result["status"] == "error" and '"-bogus"' in result["message"]


@pytest.mark.parametrize("options, blame", [("-cl-opt-disable", "driver"),
                                            ("-cl-fast-relaxed-math", "unknown")])
def test_relaxed_arithmetic_takes_the_blame_from_the_driver(run, spec, options, blame):
    done = run(spec(SEVEN), *on(faulty("intel", "no_launch")), "--opencl-options", options)
    assert done.results[0]["blame"] == blame


def test_a_later_comparison_remembers_the_compiler(run, spec, compiler, tmp_path):
    path = spec(SEVEN.replace("expect: 7", "compare: true"))
    wrong = compiler(f'sed -i s/7u/8u/ "$1"; exec {RECIPE} "$@"')
    runs = [run(path, *on("lavapipe")), run(path, *on("intel"), "--opencl-compiler", wrong)]
    said = crosslane("compare", *[each.output for each in runs]).stdout
    assert "differ" in said and "the driver:" not in said


def test_vulkan_is_left_alone(run, spec, compiler):
    done = run(spec(SEVEN), *on(faulty("lavapipe", "no_launch")), "--opencl-compiler",
               compiler("exit 1"), "--opencl-options", "-nonsense", status=1)
    assert (done.results[0]["status"], done.results[0]["blame"]) == ("fail", "driver")


@pytest.mark.parametrize("name", ["pocl", "oclgrind"])
def test_a_device_that_takes_no_spirv_skips(run, spec, name):
    [result] = run(spec(SEVEN), *on(name), "--opencl-compiler", RECIPE).results
    assert result["status"] == "skip"


def test_a_program_that_must_be_refused_skips(run, spec):
    path = spec("/*!\n[config]\nexpect_build_fail: true\n!*/\nnonsense\n", "refused.cl")
    [result] = run(path, *on("intel"), "--opencl-compiler", RECIPE).results
    assert result["status"] == "skip"


@pytest.mark.parametrize("command", ["no-such-compiler -O2", "'unclosed", ""])
def test_a_command_that_cannot_run_is_refused_at_once(spec, command):
    done = crosslane("run", spec(SEVEN), "--opencl-compiler", command, status=2)
    assert "--opencl-compiler: " in done.stderr


def test_runs_that_were_built_otherwise_are_told_apart(run, spec):
    first = run(spec(SEVEN), *on("intel"), status=0)
    second = run(spec(SEVEN), *on("intel"), "--opencl-options", "-cl-opt-disable", status=0)
    assert "opencl-options" in crosslane("compare", first.output, second.output).stdout
    done = crosslane("run", spec(SEVEN), *on("intel"), "--output", second.output, "--resume",
                     status=2)
    assert "opencl-options" in done.stderr
