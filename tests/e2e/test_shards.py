"""Sharding, resuming and merging."""

import os
import re
import shlex
import subprocess

import pytest
from conftest import BUILD, ROOT, crosslane, on, read_results
from families import NEEDS_THE_IMPOSSIBLE, family, start, statuses, wait_until
from faulty import faulty


def kill_at(reached, *arguments):
    """Runs until the faulty driver creates the file, and dies as if the power had gone."""
    reached.unlink(missing_ok=True)
    process = start("run", *arguments)
    wait_until(reached.exists, process)
    process.kill()
    process.communicate()


def verdicts(*folders):
    return sorted((result["case"], result["device"], result["status"], result["message"])
                  for folder in folders for result in read_results(folder))


def test_shards_are_balanced_and_do_not_depend_on_the_order_of_paths(spec):
    paths = [spec(family(*"abcdefg"), "one.yaml"), spec(family(*"abcd"), "two.yaml")]

    def deal(*order):
        return [sorted(crosslane("list", *order, "--shard", f"{k}/3", status=0).stdout.split())
                for k in (1, 2, 3)]
    shards = deal(*paths)
    assert [len(shard) for shard in shards] == [4, 4, 3]
    assert sorted(sum(shards, [])) == crosslane("list", *paths).stdout.split()
    assert deal(*reversed(paths)) == deal(paths[0].parent) == shards


def test_three_shards_one_killed_and_resumed_equal_one_run(spec, run, tmp_path):
    spec(NEEDS_THE_IMPOSSIBLE, "skips.yaml")
    folder = spec(family(*"abcdefghijk", wrong="bfk")).parent
    reached = tmp_path / "reached"
    words = [folder, *on(faulty("lavapipe", "hang", marker="e_ids", once=reached)), "-j1"]
    shards = [tmp_path / f"shard{k}" for k in (1, 2, 3)]
    first, second, third = ([*words, "--shard", f"{k + 1}/3", "--output", shards[k]]
                            for k in range(3))
    crosslane("run", *first, status=0)
    crosslane("run", *third, status=1)
    missing = crosslane("report", shards[0], shards[2], "--output", tmp_path / "part", status=2)
    assert "shard 2/3" in missing.stderr

    kill_at(reached, *second)
    assert statuses(read_results(shards[1])) == {"b": "fail"}
    with open(shards[1] / "results.jsonl", "a") as results:
        results.write('{"type": "result", "ca')
    unfinished = crosslane("report", *shards, "--output", tmp_path / "early", status=1)
    assert "3 of 12 cases have no result" in unfinished.stderr
    assert "resuming after 1 result" in crosslane("run", *second, "--resume", status=1).stdout

    whole = run(*words, status=1)
    merged = crosslane("report", *shards, "--output", tmp_path / "merged", status=1)
    assert len(whole.results) == 12
    assert verdicts(tmp_path / "merged") == verdicts(*shards) == verdicts(whole.output)
    assert merged.stdout.splitlines()[-1] == whole.stdout.splitlines()[-1]


def test_resuming_gets_past_a_case_that_takes_the_machine_down(spec, tmp_path):
    reached, output = tmp_path / "reached", tmp_path / "output"
    words = [spec(family("before", "boom", "after")), "-j1", "--output", output, "--resume",
             *on(faulty("lavapipe", "hang", marker="boom", once=reached))]
    kill_at(reached, *words)
    assert statuses(read_results(output)) == {"before": "pass"}
    kill_at(reached, *words)
    assert statuses(read_results(output)) == {"before": "pass", "after": "pass"}
    reached.unlink()
    assert "died twice" in crosslane("run", *words, status=1).stdout
    assert statuses(read_results(output)) == {"before": "pass", "boom": "crash", "after": "pass"}
    assert not reached.exists() and not (output / "started.jsonl").exists()
    assert "other devices" in crosslane("run", *words, *on("lavapipe"), status=2).stderr


# In place of ssh: each "machine" is a home folder beside this script. Like a real login, a command
# gets HOME, SHELL and PATH, and nothing else of the caller's environment.
FAKE_SSH = """#!/bin/sh
home=$(dirname "$0")/$1
shift
[ "$1" = -- ] && shift
mkdir -p "$home" && cd "$home" && exec env -i HOME="$home" SHELL=/bin/sh PATH="$PATH" sh -c "$*"
"""


@pytest.mark.loads_driver
@pytest.mark.parametrize("logins", [":", "rig1,rig2,rig3"])
def test_the_manuals_recipe_for_gnu_parallel(spec, tmp_path, logins):
    recipe = re.search(r" {4}seq 8 \| parallel.*\n(?: {4}.*\n)+", (ROOT / "docs/ci.md").read_text())
    path = spec(family(*"abcdefghij", wrong=["j"]))
    script = recipe[0].replace("rig1,rig2,rig3", logins).replace(
        "crosslane run", shlex.join(["crosslane", "run", str(path), *on("lavapipe")]))
    ssh = spec(FAKE_SSH, "machines/ssh")
    ssh.chmod(0o755)
    done = subprocess.run(script, shell=True, cwd=tmp_path, capture_output=True, text=True, env={
        **os.environ, "PATH": f"{ssh.parent}:{BUILD}:{os.environ['PATH']}", "HOME": str(tmp_path),
        "PARALLEL_SSH": str(ssh)})
    assert done.returncode == 1, done.stdout + done.stderr
    assert len(list(ssh.parent.glob("rig*/shards/*"))) == (0 if logins == ":" else 8), done.stderr
    assert statuses(read_results(tmp_path / "report")) == {
        **dict.fromkeys("abcdefghi", "pass"), "j": "fail"}
