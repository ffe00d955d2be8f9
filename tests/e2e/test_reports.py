"""junit.xml, failures.csv, `crosslane report`, and the evidence that results keep for pictures."""

import json
import resource
from xml.etree import ElementTree

import pytest
from conftest import crosslane, on, read_results
from saved import save_run

REPORTS = ["failures.csv", "junit.xml", "report.html"]
EVERY_KIND = {
    "a.passes": {"status": "pass", "seconds": 0.25},
    "a.skips": {"status": "skip", "message": "needs int64"},
    "b.crashes": {"status": "crash", "log": "last words"},
    "b.errs": "error",
    "b.fails": {"status": "fail", "message": "wrong", "detail": "x[3]\n", "again": "once more"},
    "b.flakes": "flake",
    "b.hangs": "timeout",
    "c.known": {"status": "fail", "message": "old news", "expected": True, "baseline": "fail"},
    "c.mended": {"status": "pass", "expected": False, "baseline": "fail"},
}
IDS = """
    local: LOCAL
    groups: GROUPS
    buffers:
      ids: {type: uint, expect: i}
    kernel: |
      void main() { uint i = invocation_index(); ids[i] = WRONG ? 0u : i; }
"""


def ids(wrong, local="8", groups="1"):
    return IDS.replace("WRONG", wrong).replace("LOCAL", local).replace("GROUPS", groups)


def contents(folder):
    return {name: (folder / name).read_text() for name in REPORTS}


def test_a_run_writes_reports_that_can_be_made_again(spec, run, tmp_path):
    spec(ids("false"), "right.yaml")
    done = run(spec(ids("i == 3u"), "wrong.yaml").parent, *on("lavapipe"), "--no-retry", status=1)
    written = contents(done.output)
    assert written["failures.csv"] == (
        "# not the driver's fault: wrong values in wrong\nwrong,Fail\n")
    failure = ElementTree.fromstring(written["junit.xml"]).find(".//*[@name='wrong']/failure")
    assert failure.get("message") == "ids: 1 of 8 elements differ" and "ids[3]" in failure.text

    record = (done.output / "results.jsonl").read_text()
    for name in REPORTS:
        (done.output / name).unlink()
    assert "FAIL wrong" in crosslane("report", done.output, status=1).stdout
    assert contents(done.output) == written
    crosslane("report", done.output / "results.jsonl", "--output", done.output, status=1)
    assert (done.output / "results.jsonl").read_text() == record
    crosslane("report", done.output, "--output", tmp_path / "new/place", status=1)
    assert contents(tmp_path / "new/place") == written

    run(tmp_path / "specs", *on("lavapipe"), "--baseline", done.output / "failures.csv", status=0)


def test_each_status_has_its_form(tmp_path):
    folder = save_run(tmp_path / "run", {"vulkan-x-1": EVERY_KIND})
    crosslane("report", folder, status=2)
    assert (folder / "failures.csv").read_text().splitlines() == [
        "b.errs,Fail", "b.flakes,Flake", "c.mended,UnexpectedPass",
        "# a crash in b.crashes", "b.crashes,Crash", "# wrong; in b.fails", "b.fails,Fail",
        "# no answer in time in b.hangs", "b.hangs,Timeout"]
    root = ElementTree.parse(folder / "junit.xml").getroot()
    for counts in root, root.find("testsuite[@name='vulkan-x-1']"):
        assert [counts.get(key) for key in ("tests", "failures", "errors", "skipped", "time")] == [
            "9", "5", "1", "2", "0.250"]
    assert {case.get("name"): [child.tag for child in case] for case in root.iter("testcase")} == {
        "a.passes": [], "a.skips": ["skipped"], "b.crashes": ["failure", "system-out"],
        "b.errs": ["error"], "b.fails": ["failure"], "b.flakes": ["failure"],
        "b.hangs": ["failure"], "c.known": ["skipped"], "c.mended": ["failure"]}
    assert root.find(".//*[@name='b.fails']/failure").text == "wrong\nx[3]\nagain: once more"
    assert root.find(".//*[@name='c.known']/skipped").get("message") == "known to fail: old news"


def test_failures_of_several_devices_stay_apart(tmp_path):
    folder = save_run(tmp_path / "run", {"vulkan-x-1": {"a": "fail", "b": "crash"},
                                         "vulkan-y-1": {"a": "pass"}, "opencl-z-1": {"a": "fail"}})
    crosslane("report", folder, status=1)
    assert (folder / "failures.csv").read_text() == (
        "# vulkan-x-1\n# wrong values in a\na,Fail\n# a crash in b\nb,Crash\n"
        "# opencl-z-1\n# wrong values in a\na,Fail\n")


def test_an_unfinished_run_is_not_green_in_junit(tmp_path):
    folder = save_run(tmp_path / "run", {"vulkan-x-1": {"a": "pass"}}, cases=2)
    crosslane("report", folder, status=3)
    error = ElementTree.parse(folder / "junit.xml").find("testsuite[@name='crosslane']//error")
    assert "1 of 2 cases have no result" in error.get("message")


def test_text_stays_text(tmp_path):
    text = "]]></failure>&amp;\"'<a>\x01\x1b[0m\x85\ufffe\uffff é"
    folder = save_run(tmp_path / "run", {f"vulkan-x-{text}": {"=a,b\nc": {
        "status": "fail", "message": text, "detail": text, "log": text}}})
    crosslane("report", folder, status=1)
    shown = "]]></failure>&amp;\"'<a>\\x01\\x1b[0m\\x85\ufffd\ufffd é"
    case = ElementTree.parse(folder / "junit.xml").find(".//testcase")
    assert case.get("classname") == f"vulkan-x-{shown}"
    assert case.find("failure").get("message") == case.find("system-out").text == shown
    comment, entry, end = (folder / "failures.csv").read_text().split("\n")
    assert comment.endswith(" é; in =a;b c") and "\x1b" not in comment
    assert (entry, end) == ("_a_b_c,Fail", "")


def test_merging_keeps_what_is_there(tmp_path):
    one, other = (save_run(tmp_path / name, {"vulkan-x-1": {name: "pass"}}) for name in "ab")
    merged = tmp_path / "merged"
    assert "--output" in crosslane("report", one, other, status=2).stderr
    for _ in range(2):
        crosslane("report", one, other, "--output", merged, status=0)
    assert "earlier run" in crosslane("report", one, "--output", merged, status=2).stderr
    crosslane("report", one, other, "--output", one, "--overwrite", status=2)
    assert [len(read_results(folder)) for folder in (one, merged)] == [1, 2]
    crosslane("report", one, "--output", merged, "--overwrite", status=0)
    assert len(read_results(merged)) == 1


def test_a_report_that_does_not_fit_is_an_error(tmp_path):
    folder = save_run(tmp_path / "run", {"vulkan-x-1": {"a": "pass"}})
    done = crosslane("report", folder, status=2,
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)))
    assert "report.html" in done.stderr and not list(folder.glob("report.html*"))


@pytest.fixture
def pictures(spec, run):
    def draw(text, driver="lavapipe"):
        done = run(spec(text), *on(driver), "--no-retry", status=1)
        assert len(json.dumps(done.results[0]["pictures"])) < 20000
        return {picture["kind"]: picture for picture in done.results[0]["pictures"]}
    return draw


def test_a_grid_has_the_groups_with_wrong_invocations(pictures):
    grid = pictures(ids("i == 3u || i == 14u", "[2, 2]", "[2, 2]"))["grid"]
    assert [(row["group"], row["marks"]) for row in grid["rows"]] == [
        ([1, 0, 0], ".x.."), ([1, 1, 0], "..x.")]


def test_pictures_of_a_large_failure_are_bounded(pictures):
    drawn = pictures(ids("i >= 300u", "256", "1000"))
    assert [(row["group"][0], row["marks"].count("x")) for row in drawn["grid"]["rows"]] == [
        (1, 212), (2, 256), (3, 256), (4, 256)]
    assert (drawn["bytes"]["first"], drawn["bytes"]["got"]) == (1200, "00" * 16)
    assert drawn["bytes"]["expected"] == "2c0100002d0100002e0100002f010000"


def test_bytes_show_a_store_into_padding(pictures):
    drawn = pictures("""
        buffers:
          v: {type: uvec3, count: 2, expect: 7}
        opencl_c: |
          kernel void test(global uint *words) { for (int n = 0; n < 7; n++) words[n] = 7; }
    """, "oclgrind")
    picture = drawn["bytes"]
    assert drawn["grid"]["rows"] == [{"first": 0, "marks": "x."}]
    assert picture["roles"] == "v" * 12 + "p" * 4
    assert picture["got"][24:26] == "07" != picture["expected"][24:26] == picture["before"][24:26]
