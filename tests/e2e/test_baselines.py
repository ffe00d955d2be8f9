"""Known failures, skips, flakes, retries and repeats."""

import pytest
from conftest import crosslane, on
from families import LAVAPIPE, NEEDS_THE_IMPOSSIBLE, family, statuses
from faulty import faulty


@pytest.fixture
def mixed(spec):
    return spec(family("good", "bad", wrong=["bad"]))


def test_a_known_failure_is_green_and_keeps_its_status(mixed, spec, run):
    baseline = spec("# known\ncase.bad,Fail\ncase.gone,Crash\n", "fails.txt")
    done = run(mixed, *on("lavapipe"), "--baseline", baseline, "--filter", "*.bad", status=0)
    [result] = done.results
    assert result["status"] == "fail" and result["expected"] is True
    assert "retry_status" not in result and "FAIL" not in done.stdout
    assert done.stderr == (f"warning: {baseline}:3: stale entry: 'case.gone' fits no case of "
                           "these specs\n")


def test_a_pass_or_another_status_is_news(mixed, spec, run):
    baseline = spec("case.good,Fail\ncase.bad,Crash\n", "fails.txt")
    done = run(mixed, *on("lavapipe"), "--baseline", baseline, status=1)
    assert statuses(done.results) == {"good": "pass", "bad": "fail"}
    assert [result["expected"] for result in done.results] == [False, False]
    assert f"UNEXPECTED PASS case.good on {LAVAPIPE}\n" in done.stdout
    assert f"the baseline expects crash ({baseline}:2)" in done.stdout


@pytest.mark.parametrize("option, text", [("--baseline", "a,Fail\nb;Fail"), ("--skips", "a\n(b")])
def test_a_bad_list_is_refused(mixed, spec, run, option, text):
    path = spec(text, "list.txt")
    done = run(mixed, *on("lavapipe"), option, path, status=2)
    assert f"{path}:2: " in done.stderr and not done.output.exists()
    assert "absent" in run(mixed, *on("lavapipe"), option, "absent", status=2).stderr


def test_skipped_cases_are_not_run(mixed, spec, run, tmp_path):
    skips = spec("# takes the machine down\nba[d]$\n", "skips.txt")
    fault = faulty("lavapipe", "crash", marker="bad_ids", once=tmp_path / "reached")
    done = run(mixed, *on(fault), "--skips", skips, status=0)
    assert statuses(done.results) == {"good": "pass", "bad": "skip"}
    assert f"listed in {skips}:2" in done.stdout and not (tmp_path / "reached").exists()


def test_a_folder_has_files_for_each_device(mixed, spec, run):
    folder = spec("case.bad,Fail", f"lists/{LAVAPIPE}-fails.txt").parent
    spec("good", f"lists/{LAVAPIPE}-skips.txt")
    spec("", f"lists/{LAVAPIPE}-width-128-fails.txt")
    done = run(mixed, *on("lavapipe-4", "lavapipe-16"), "--baseline", folder, status=1)
    assert {(r["device"][-3:], r["status"], r.get("expected")) for r in done.results} == {
        ("128", "skip", None), ("128", "fail", None), ("512", "skip", None), ("512", "fail", True)}
    # Alone its id has no suffix, but it gets the same file.
    assert run(mixed, *on("lavapipe-4"), "--baseline", folder, status=1).results[0]["device"] \
        == LAVAPIPE


def test_updating_makes_the_next_run_green(mixed, spec, run):
    plain = spec("# keep me\ncase.good,Fail\n", f"lists/{LAVAPIPE}-fails.txt")
    words = [mixed, *on("lavapipe", "lavapipe-4"), "--baseline", plain.parent]
    red = run(*words, "--no-retry", status=1)
    assert "folder" in crosslane("baseline", plain, red.output, status=2).stderr
    assert "  - case.good,Fail\n  + case.bad,Fail\n" in crosslane(
        "baseline", plain.parent, red.output, status=0).stdout
    assert {path.name: path.read_text() for path in plain.parent.iterdir()} == {
        f"{LAVAPIPE}{suffix}-fails.txt":
        "# keep me\n\n# not the driver's fault: wrong values in case.bad\ncase.bad,Fail\n"
        for suffix in ("", "-width-128")}
    green = run(*words, status=0)
    assert crosslane("baseline", plain.parent, green.output, status=0).stdout == "no change\n"


@pytest.mark.parametrize("fault, first", [("crash", "crash"), ("lost", "fail")])
@pytest.mark.parametrize("listed", [False, True])
def test_a_flake_is_red_unless_listed(spec, run, tmp_path, fault, first, listed):
    flakes = spec("racy" if listed else "", "flakes.txt")
    done = run(spec(family("racy")), *on(faulty("lavapipe", fault, once=tmp_path / "once")),
               "--flakes", flakes, status=0 if listed else 1)
    [result] = done.results
    assert (result["status"], result["first_status"]) == ("flake", first)
    assert result.get("expected", False) == listed
    assert listed or f"first {first}, then pass in a fresh worker" in done.stdout


def test_repeating_finds_what_one_run_misses(spec, run):
    words = [spec(family("racy")), *on(faulty("lavapipe", "no_launch", at=5))]
    [result] = run(*words, "--repeat", 4, status=0).results
    assert result["runs"] == 4
    done = run(*words, "--repeat", 20, status=1)
    assert (done.results[0]["status"], done.results[0]["runs"]) == ("flake", 5)
    assert "in run 5, after 4 that passed" in done.stdout


@pytest.mark.parametrize("buffer", ["expect: i", "init: 0, compare: true"])
def test_a_driver_that_loses_every_second_launch_never_passes(spec, run, buffer):
    path = spec(f"""
        local: 8
        buffers:
          res: {{type: uint, {buffer}}}
        kernel: |
          void main() {{ res[invocation_index()] = invocation_index(); }}
        """)
    done = run(path, *on(faulty("lavapipe", "no_launch", at="even"), "pocl"), "--repeat", 101,
               status=1)
    by_api = {result["device"].split("-")[0]: result for result in done.results}
    assert by_api["vulkan"]["status"] in ("fail", "flake") and by_api["vulkan"]["runs"] == 2
    assert by_api["opencl"]["runs"] == 101


def test_a_known_failure_that_starts_to_skip_is_unexpected(spec, run):
    spec(NEEDS_THE_IMPOSSIBLE, "huge.yaml")
    specs = spec(family("good")).parent
    known = spec("huge,Fail\n", "fails.txt")
    done = run(specs, *on("lavapipe"), "--baseline", known, status=1)
    assert "UNEXPECTED SKIP huge" in done.stdout
    assert (done.output / "failures.csv").read_text() == "huge,UnexpectedImprovement(Skip)\n"
    run(specs, *on("lavapipe"), "--baseline", known, "--skips", spec("huge", "skips.txt"), status=0)
    crosslane("baseline", known, done.output, status=0)
    assert known.read_text() == ""


def test_deqp_runners_results_load_as_a_baseline(spec, run):
    path = spec(family("a", "b", "c", "d", "e", wrong=["d", "e"]))
    lines = "case.a,Pass,0.1\ncase.b,Warn,0.1\ncase.c,Missing,0\ncase.d,ExpectedFail,0.2\n"
    done = run(path, *on("lavapipe"), "--baseline", spec(lines + "case.e,Pass,0\n", "results.csv"),
               status=1)
    assert (done.output / "failures.csv").read_text().splitlines()[1:] == ["case.e,Fail"]


@pytest.mark.parametrize("file, warns", [
    ("vulkan-lavapipe-22.3.60-fails.txt", True), ("vulkan-lavapipe-21.0.0-skips.txt", True),
    ("vulkan-lavapipe-22.3.6-flakes.txt", False), ("opencl-pocl-1.0-fails.txt", False)])
def test_files_for_another_version_get_a_warning(spec, run, file, warns):
    folder = spec("", f"baselines/{file}").parent
    done = run(spec(family("a")), *on("lavapipe"), "--baseline", folder, status=0)
    assert ("has no file for vulkan-lavapipe-22.3.6" in done.stderr) == warns
