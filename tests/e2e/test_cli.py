"""Commands, options, exit statuses, and what a run prints and records."""

import hashlib
import json
import os
import pty
import re
import resource
import subprocess

import pytest
from conftest import BINARY, crosslane, driver, on
from families import LAVAPIPE, NEEDS_THE_IMPOSSIBLE, POCL, family, records, statuses


@pytest.fixture
def suite(spec):
    spec(family("a", "b", tags=["quick"]), "first.yaml")
    spec(family("c", tags=["unclear"]), "doubt.yaml")
    return spec(family("a", "d", wrong=["d"]), "deep/second.yaml").parents[1]


def test_help_and_version():
    assert re.fullmatch(r"crosslane \d+\.\d+\.\d+\n", crosslane("--version", status=0).stdout)
    overview = crosslane("--help", status=0).stdout
    for command in ("devices", "list", "check", "show", "run", "baseline", "deqp"):
        assert f"\n  {command} " in overview
        text = crosslane(command, "--help", status=0).stdout
        assert "Examples:" in text and text.isascii() and "?]" not in text


@pytest.mark.parametrize("words, cause", [
    ("", "Usage"), ("walk", "not a command"), ("run --fast", "--fast"), ("list --json", "--json"),
    ("show", "usage"), ("devices extra", "usage"), ("run --jobs 0", "--jobs"),
    ("run --jobs many", "many"), ("run --timeout 0", "--timeout"),
    ("run --timeout nan", "--timeout"), ("run --repeat 0", "--repeat"),
    ("run --shard 0/2", "--shard"), ("run --shard 3/2", "--shard"), ("run --shard 1", "--shard"),
    ("run --backend metal", "metal"), ("run --resume", "--output"),
    ("devices --driver absent.json", "no such file"), ("list absent", "absent"),
    ("--worker vulkan a b", "own use"),
])
def test_bad_usage(words, cause):
    assert cause in crosslane(*words.split(), status=2).stderr


@pytest.mark.parametrize("words, names", [
    ("", "deep.second.a deep.second.d first.a first.b"),
    ("--filter *.a", "deep.second.a first.a"),
    ("--filter first.b --filter *.[d-f]", "deep.second.d first.b"),
    ("--tag quick --filter *.a", "first.a"),
    ("--tag quick --tag unclear", "doubt.c first.a first.b"),
])
def test_selection(suite, words, names):
    assert crosslane("list", suite, *words.split(), status=0).stdout.split() == names.split()


def test_nothing_selected(suite):
    assert "no case matched" in crosslane("list", suite, "--filter", "first", status=3).stderr
    assert "--tag unclear" in crosslane("list", suite, "--filter", "doubt.c", status=3).stderr
    crosslane("check", suite, "--tag", "slow", status=3)
    crosslane("run", suite, "--tag", "slow", *on("lavapipe"), status=3)


def test_check_reports_every_problem(spec):
    spec(family(*(f"n{n}" for n in range(32))), "good.yaml")
    spec(family("a", "b").replace("invocation_index() +", "typo +"), "kernel.yaml")
    spec(family("a", tags=["unclear"]).replace("expect: i", "expect: 1 / i"), "undefined.yaml")
    folder = spec("locl: 4", "key.yaml").parent
    done = crosslane("check", folder, "--jobs", 2, status=2)
    assert re.findall(r"(\w+)\.yaml:\d+: ", done.stderr) == ["key", "kernel", "undefined"]
    assert "in kernel.a and 1 more" in done.stderr
    assert done.stdout.endswith("35 cases checked, 3 with errors; 1 file not loaded\n")


def test_show(suite):
    by_name = crosslane("show", "first.b", suite, status=0).stdout
    assert "b_ids" in by_name and "a_ids" not in by_name
    by_file = crosslane("show", suite / "first.yaml", status=0).stdout
    assert "b_ids" in by_file and "a_ids" in by_file
    crosslane("show", "first.z", suite, status=3)


@pytest.mark.loads_driver
def test_devices():
    drivers = on("lavapipe", "lavapipe-4", "pocl")
    devices = json.loads(crosslane("devices", "--json", *drivers, status=0).stdout)
    assert [device["id"] for device in devices] == [LAVAPIPE, f"{LAVAPIPE}-width-128", POCL]
    assert [device["limits"]["subgroup_size"] for device in devices] == [8, 4, 0]
    assert "subgroup_ballot" in devices[0]["features"]
    for words, chosen in [(["--device", LAVAPIPE], [LAVAPIPE]), (["--backend", "opencl"], [POCL]),
                          (["--device", "128 BITS"], [f"{LAVAPIPE}-width-128"])]:
        text = crosslane("devices", *drivers, *words, status=0).stdout
        assert re.findall(r"^\S+", text, re.M) == chosen


@pytest.mark.loads_driver
def test_no_device(suite, tmp_path):
    wanted = [suite, "--filter", "first.a", *on("lavapipe")]
    done = crosslane("run", *wanted, "--device", "lavapipe", "--device", "radv", status=3)
    assert f"--device radv: no device; found {LAVAPIPE}" in done.stderr
    assert "1 passed" in done.stdout
    assert "no opencl device" in crosslane("run", *wanted, "--backend", "opencl", status=3).stderr
    (tmp_path / "none").mkdir()
    done = crosslane("run", suite, "--backend", "opencl", status=3,
                     env={"OCL_ICD_VENDORS": f"{tmp_path}/none/"})
    assert "pocl-opencl-icd" in done.stderr


def test_only_skips(spec, run):
    done = run(spec(NEEDS_THE_IMPOSSIBLE), *on("lavapipe"), status=3)
    assert "every case skipped" in done.stderr
    assert done.results[0]["message"] in done.stdout
    path = spec(family("a") + "requires: [device.subgroup_size == 4]", "narrow.yaml")
    done = run(path, *on("lavapipe", "lavapipe-4"), status=3)
    assert f"--driver {driver('lavapipe')}: every case skipped" in done.stderr
    assert sorted(result["status"] for result in done.results) == ["pass", "skip"]


def test_a_bad_spec_does_not_stop_the_rest(spec, run):
    spec("locl: 4", "bad.yaml")
    done = run(spec(family("a")).parent, *on("lavapipe"), status=2)
    assert statuses(done.results) == {"a": "pass"}
    [problem] = records(done.output)[0]["problems"]
    assert problem["severity"] == "error" and problem["message"] in done.stderr


def test_a_failure_and_the_command_that_repeats_it(spec, run):
    path = spec(family("a", "b", wrong=["b"], tags=["unclear"]), "it's $HOME/odd.yaml")
    done = run(path.parent, "--tag", "unclear", *on("lavapipe", "lavapipe-4"), status=1)
    narrow = f"{LAVAPIPE}-width-128"
    [result] = [r for r in done.results if r["status"] == "fail" and r["device"] == narrow]
    assert result["digest"] == hashlib.sha256(path.read_bytes()).hexdigest()
    assert f"FAIL odd.b on {narrow}: {result['message']}\n" in done.stdout
    assert (f"Group 1 on {narrow}, 1 case: not the driver's fault: wrong values in odd.b\n"
            f"  odd.b: {result['message']}\n"
            f"  blame: the kernel or its spec, not the driver: {result['blame_reason']}\n"
            "  about: Each invocation writes its index.\n"
            f"  {result['detail'].splitlines()[0]}\n") in done.stdout
    assert f"  again: {result['again']}\n" in done.stdout
    assert re.search(r"width-128\nodd +1 1! +1 1!\n", done.stdout)
    assert "LP_NATIVE_VECTOR_WIDTH=128" in result["again"]
    again = subprocess.run(result["again"], shell=True, capture_output=True, text=True)
    assert again.returncode == 1 and "1 case on 1 device" in again.stdout
    assert f"FAIL odd.b on {LAVAPIPE}: {result['message']}" in again.stdout


def test_fail_fast(spec, run):
    done = run(spec(family("a", "b", "c", wrong=["b"])), *on("lavapipe"), "--fail-fast", "-j1",
               status=1)
    assert statuses(done.results) == {"a": "pass", "b": "fail"}
    assert "1 of 3 cases have no result" in done.stderr


def on_a_terminal(*arguments, **variables):
    ours, theirs = pty.openpty()
    subprocess.run([BINARY, *arguments], stdout=theirs, check=True,
                   env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables})
    os.write(theirs, b"\0")
    text = b""
    while not text.endswith(b"\0"):
        text += os.read(ours, 4096)
    os.close(theirs)
    os.close(ours)
    return text.decode()


@pytest.mark.loads_driver
def test_progress_and_colour(spec):
    words = ["run", spec(family("a")), *on("lavapipe")]
    coloured = on_a_terminal(*words)
    assert "\r[1/1]" in coloured and "\x1b[32m" in coloured
    assert not re.search(r"\x1b\[[\d;]*m", on_a_terminal(*words, NO_COLOR="1"))
    piped = crosslane(*words, status=0).stdout
    assert "\n[1/1] 0 unexpected\n" in piped and "\x1b" not in piped


def test_an_earlier_run_is_kept(spec, run):
    done = run(spec(family("a")), *on("lavapipe"), status=0)
    before = records(done.output)
    words = ["run", spec(family("b")), *on("lavapipe"), "--output", done.output]
    assert "--overwrite" in crosslane(*words, status=2).stderr
    assert "other specs" in crosslane(*words, "--resume", status=2).stderr
    assert records(done.output) == before
    crosslane(*words, "--overwrite", status=0)
    assert statuses(records(done.output)[1:]) == {"b": "pass"}


def test_a_full_disk_is_an_error(spec, run, tmp_path):
    words = [spec(family("a", "b", "c")), *on("lavapipe")]
    header = len((run(*words, status=0).output / "results.jsonl").read_bytes().splitlines()[0])

    def fill_up_after_the_header():
        resource.setrlimit(resource.RLIMIT_FSIZE, (header + 400, resource.RLIM_INFINITY))
    done = crosslane("run", *words, "--output", tmp_path / "small", status=2,
                     preexec_fn=fill_up_after_the_header)
    assert "results.jsonl: File too large" in done.stderr
    crosslane("run", *words, "--output", tmp_path / "small", "--resume", status=0)
    assert len(statuses(records(tmp_path / "small")[1:])) == 3
    with open("/dev/full", "w") as full:
        assert subprocess.run([BINARY, "list", words[0]], stdout=full).returncode == 2


def test_an_empty_folder_among_the_paths_gets_a_warning(spec):
    full = spec(family("a"), "full/deep/case.yaml").parents[1]
    empty = spec("", "empty/notes.txt").parent
    done = crosslane("list", full, full / "deep", empty)
    assert f"warning: {empty}: this folder holds no spec" in done.stderr
    assert done.stderr.count("holds no spec") == 1
    crosslane("list", full, empty, status=0)
