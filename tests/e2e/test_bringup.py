"""The ladder, and running a case without a worker."""

import re
import shlex
import signal
import subprocess

import pytest
from conftest import crosslane, on
from families import LAVAPIPE, POCL, family, processes_with, start, statuses, wait_until
from faulty import faulty


def rungs(output):
    return re.findall(r"^  (\w+) +(\d\d)_", output, re.M)


def test_a_sound_driver_climbs_every_rung_that_it_can():
    done = crosslane("bringup", *on("lavapipe", "pocl"), status=0)
    vulkan, opencl = done.stdout.split(POCL)
    assert vulkan.startswith(LAVAPIPE) and "20 rungs passed, and 0 skipped" in vulkan
    assert rungs(vulkan) == [("pass", f"{number:02}") for number in range(1, 21)]
    assert "18 rungs passed, and 2 skipped" in opencl and "lacks subgroups" in opencl
    suite, coverage = map(shlex.split, done.stdout.splitlines()[-2:])
    assert suite[1:] == ["run", *on("lavapipe", "pocl"), "--output", "results"]
    assert coverage[1:] == ["coverage", "results"]


@pytest.mark.parametrize("real, fault, at, status, rung, call", [
    ("lavapipe", "fail_call", "vkCreateDevice", "fail", 1, "vkCreateDevice"),
    ("lavapipe", "crash", "open", "fail", 1, "vkCreateDevice"),
    ("lavapipe", "fail_call", "vkMapMemory", "fail", 2, "vkMapMemory"),
    ("lavapipe", "fail_call", "vkCreateComputePipelines", "fail", 4, "vkCreateComputePipelines"),
    ("pocl", "crash", "build", "crash", 4, "clBuildProgram"),
    ("pocl", "no_launch", 3, "fail", 6, "none reported a failure"),
])
def test_the_climb_ends_at_the_first_broken_rung(real, fault, at, status, rung, call):
    done = crosslane("bringup", *on(faulty(real, fault, at=at)), status=1)
    assert [found for found, _ in rungs(done.stdout)] == ["pass"] * (rung - 1) + [status]
    assert f"Broken at rung {rung} of 20" in done.stdout
    assert f"  failed call: {call}\n" in done.stdout
    assert "trace:" not in done.stdout


def test_a_broken_rung_says_what_it_adds_and_how_to_debug_it():
    done = crosslane("bringup", *on(faulty("lavapipe", "crash", at="build")), status=1)
    assert re.search(r"crash +04_empty_kernel +Adds the compiler and a launch", done.stdout)
    new = re.search("calls that no earlier rung made: (.*)", done.stdout)[1].split()
    assert "vkCreateShaderModule" in new and "vkMapMemory" not in new
    debugger, _, *command = shlex.split(re.search("debug: (.*)", done.stdout)[1])
    ran = subprocess.run([debugger, "-batch", "-ex", "run", "-ex", "backtrace", "--args", *command],
                         capture_output=True, text=True)
    assert "SIGSEGV" in ran.stdout and " in case_run " in ran.stdout, ran.stdout + ran.stderr


def test_a_driver_that_dies_as_it_loads_is_named_with_its_call():
    done = crosslane("bringup", *on(faulty("lavapipe", "crash", at="list")), status=3)
    assert re.search(r"while listing devices: .*SIGSEGV.*the last call was vk\w+", done.stderr)


@pytest.mark.parametrize("choice", [lambda: on("pocl"), lambda: ["--device", LAVAPIPE]])
def test_in_process_gives_the_same_results(spec, run, choice):
    done = run(spec(family("a", "b", "c", wrong="b")), *choice(), "--in-process", status=1)
    assert statuses(done.results) == {"a": "pass", "b": "fail", "c": "pass"}
    assert done.results[1]["again"].endswith("--in-process")


def test_in_process_is_one_process_that_a_signal_ends(spec, tmp_path):
    reached = tmp_path / "reached"
    process = start("run", spec(family("a")), *on(faulty("lavapipe", "hang", once=reached)),
                    "--in-process", env={"TMPDIR": str(tmp_path)})
    wait_until(reached.exists, process)
    assert processes_with(f"TMPDIR={tmp_path}") == [process.pid]
    process.terminate()
    process.communicate()
    assert process.returncode == -signal.SIGTERM


def test_in_process_a_driver_cannot_exit_green(spec, run, tmp_path):
    done = run(spec(family("a")), *on(faulty("lavapipe", "exit")), "--in-process", status=1,
               env={"TMPDIR": str(tmp_path)})
    assert "the driver ended the process" in done.stderr


def test_in_process_a_lost_device_ends_the_run(spec, run):
    done = run(spec(family("a", "b")), *on(faulty("lavapipe", "lost")), "--in-process", status=1)
    assert statuses(done.results) == {"a": "fail"}
    assert "loads a driver only once" in done.stderr


def test_in_process_is_for_one_device(spec):
    done = crosslane("run", spec(family("a")), *on("lavapipe", "pocl"), "--in-process", status=2)
    assert "choose one with --device" in done.stderr
