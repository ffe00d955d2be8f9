"""A driver that misbehaves costs one case or one device, and nothing is left behind."""

import json
import os
import signal

import pytest
from conftest import crosslane, driver, on, read_results
from families import (LAVAPIPE, POCL, family, processes_with, records, start, statuses,
                      wait_until)
from faulty import faulty


@pytest.fixture
def trio(spec):
    return spec(family("before", "boom", "after"))


@pytest.mark.parametrize("real, fault, status, cause", [
    ("lavapipe", "crash", "crash", "SIGSEGV"),
    ("lavapipe", "exit", "crash", "exited with status 0"),
    ("lavapipe", "lost", "fail", "DEVICE_LOST"),
    ("pocl", "crash", "crash", "SIGSEGV"),
])
def test_a_fault_costs_one_case(trio, run, real, fault, status, cause):
    done = run(trio, *on(faulty(real, fault, marker="boom")), "-j1", status=1)
    assert statuses(done.results) == {"before": "pass", "boom": status, "after": "pass"}
    assert cause in done.results[1]["message"]
    assert done.results[1]["retry_status"] == status


def test_a_hang_costs_one_case_and_a_trace_names_the_call(trio, run):
    done = run(trio, *on(faulty("lavapipe", "hang", marker="boom")), "-j1", "--timeout", 8,
               "--trace", "--no-retry", status=1)
    assert statuses(done.results) == {"before": "pass", "boom": "timeout", "after": "pass"}
    assert done.results[1]["message"].startswith("no answer within 8 s; the last call was vk")


@pytest.mark.parametrize("fault", ["crash", "exit", "hang"])
def test_a_fault_while_listing_costs_one_driver(fault):
    done = crosslane("devices", *on(faulty("pocl", fault, at="list"), "lavapipe"), "--timeout", 1,
                     status=3)
    assert done.stdout.startswith(LAVAPIPE) and POCL not in done.stdout
    assert "while listing devices" in done.stderr


def test_a_system_driver_that_dies_is_not_green(trio, run):
    file, *settings = faulty("lavapipe", "crash", at="list").split(",")
    variables = dict(setting.split("=") for setting in settings)
    done = run(trio, "--filter", "*.after", status=3, env={**variables, "VK_DRIVER_FILES": file})
    assert [(result["device"], result["status"]) for result in done.results] == [(POCL, "pass")]
    assert any("SIGSEGV" in problem["message"] for problem in records(done.output)[0]["problems"])


def test_a_system_driver_that_fails_beside_another_gets_a_warning():
    file, *settings = faulty("lavapipe", "fail_call",
                             at="vkEnumerateDeviceExtensionProperties").split(",")
    variables = dict(setting.split("=") for setting in settings)
    done = crosslane("devices", "--backend", "vulkan", status=0,
                     env={**variables, "VK_DRIVER_FILES": f"{file}:{driver('lavapipe')}"})
    assert done.stdout.count(LAVAPIPE) == 1
    assert "warning" in done.stderr and "OUT_OF_HOST_MEMORY" in done.stderr


def test_a_device_that_cannot_be_opened_is_given_up(trio, run, tmp_path):
    done = run(trio, *on(faulty("lavapipe", "crash", at="open"), "lavapipe"), status=3)
    assert {result["device"] for result in done.results} == {LAVAPIPE}
    assert set(statuses(done.results).values()) == {"pass"}
    assert "given up" in done.stderr and "3 of 3 cases have no result" in done.stderr
    run(trio, *on(faulty("lavapipe", "crash", at="open", once=tmp_path / "once")), status=0)
    assert (tmp_path / "once").exists()


@pytest.mark.parametrize("options, status", [([], "pass"), (["--no-batch"], "flake")])
def test_a_crash_while_building_a_batch_blames_nobody(trio, run, tmp_path, options, status):
    fault = faulty("pocl", "crash", at="build", once=tmp_path / "once")
    done = run(trio, *on(fault), "-j1", *options)
    assert (tmp_path / "once").exists()
    assert statuses(done.results) == {"before": status, "boom": "pass", "after": "pass"}


def test_chatter_stays_with_its_case(trio, run, tmp_path):
    done = run(trio, *on(faulty("lavapipe", "chatter", marker="boom")), "-j1", "-v", status=0)
    assert ["log" in result for result in done.results] == [False, True, False]
    assert done.results[1]["log"] == 'chatter on stdout <&"\x1b[31m\ufffd\nchatter on stderr\n'
    assert '  log: chatter on stdout <&"\\x1b[31m' in done.stdout
    assert "\x1b" not in done.stdout + done.stderr
    done = run(trio, *on(faulty("pocl", "chatter", at="build", once=tmp_path / "once")), "-j1")
    assert (tmp_path / "once").exists()
    assert ["log" in result for result in done.results] == [False, False, False]


def test_a_flood_of_chatter_is_cut():
    noisy = driver("lavapipe") + ",LD_DEBUG=bindings"
    [device] = json.loads(crosslane("devices", "--json", *on(noisy), status=0).stdout)
    assert "bytes left out]" in device["log"] and len(device["log"]) < 17000


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_leaves_results_and_nothing_else(trio, tmp_path, number):
    scratch, reached, output = tmp_path / "scratch", tmp_path / "reached", tmp_path / "output"
    scratch.mkdir()
    process = start("run", trio, *on(faulty("lavapipe", "hang", marker="boom", once=reached)),
                    "-j1", "--output", output, env={"TMPDIR": str(scratch)})
    wait_until(reached.exists, process)
    # The main process, the worker, and the worker's own child.
    assert len(processes_with(f"TMPDIR={scratch}")) == 3 and os.listdir(scratch)
    with open(f"/proc/{process.pid}/maps") as maps:
        assert "vulkan" not in maps.read()
    process.send_signal(number)
    printed = process.communicate()[0]
    assert process.returncode == -number
    if number == signal.SIGKILL:
        wait_until(lambda: not processes_with(f"TMPDIR={scratch}"))
    else:
        assert "2 of 3 cases have no result" in printed
    assert not processes_with(f"TMPDIR={scratch}") and not os.listdir(scratch)
    assert statuses(read_results(output)) == {"before": "pass"}


def test_a_small_run_uses_every_job(spec, tmp_path):
    process = start("run", spec(family("a", "b", "c")), *on(faulty("lavapipe", "hang")), "-j3",
                    env={"TMPDIR": str(tmp_path)})
    wait_until(lambda: len(list(tmp_path.glob("crosslane-*"))) == 3, process)
    process.terminate()
    assert "3 of 3 cases have no result" in process.communicate()[0]
