"""Comparing devices, within one run and over saved runs."""

import base64
import json
import os
import re
import shutil
import struct
import subprocess
import textwrap
from pathlib import Path

import pytest
from conftest import BUILD, ROOT, crosslane, driver, on
from saved import save_run

PLAIN = """
    local: 16
    buffers:
      ids: {type: uint, expect: EXPECT}
    kernel: |
      void main() { ids[invocation_index()] = invocation_index(); }
"""
SUBGROUP = """
    local: LOCAL
    buffers:
      seen: {type: uint, expect: "EXPRESSION"}
    kernel: |
      void main() { seen[invocation_index()] = EXPRESSION; }
"""
SINE = """
    local: 64
    groups: GROUPS
    buffers:
      x: {type: float, init: float(i) / 64.0}
      y:
        type: float
        expect: sin(x[i])
        tolerance: {absolute: "device.vulkan ? 0.0005 : 0.0001"}
        ignore: i == 5u
    kernel: |
      void main() { y[invocation_index()] = sin(x[invocation_index()]); }
"""


def subgroup(local, expression):
    return SUBGROUP.replace("LOCAL", local).replace("EXPRESSION", expression)


def sections(text):
    """From each title of a comparison to its cases, and what is said of each."""
    found = {}
    for title, body in re.findall(r"^  (\S.*) \(\d+\)\n((?:    .*\n)*)", text, re.M):
        found.setdefault(title, {}).update(re.findall(r"^      (\S+)  (.*)", body, re.M))
    return found


def names(text):
    return {title: sorted(cases) for title, cases in sections(text).items()}


def verdicts(folder):
    """From each device to its last status, for a run of one case."""
    records = map(json.loads, (folder / "results.jsonl").read_text().splitlines())
    return {record["device"]: record["status"] for record in records if "status" in record}


@pytest.fixture
def saved(tmp_path):
    return lambda name, devices, **run: save_run(tmp_path / name, devices, **run)


def test_lavapipe_22_against_26_tells_just_what_changed(spec, run):
    spec(PLAIN.replace("EXPECT", "i"), "plain/passes.yaml")
    spec(PLAIN.replace("EXPECT", "i + 1u"), "plain/fails_on_both.yaml")
    spec(subgroup("32", "subgroupAdd(1u)"), "subgroup/row.yaml")
    spec(subgroup("37", "gl_NumSubgroups"), "subgroup/count.yaml")
    spec(subgroup("[4, 4]", "subgroupAdd(1u)"), "subgroup/square.yaml")
    specs = spec(subgroup("32", "subgroupClusteredAdd(1u, 2u)"), "cluster/add.yaml").parents[1]
    faults = ["subgroup.count", "subgroup.square"]

    done = run(specs, *on("lavapipe", "lavapipe26"), "--no-retry", status=1)
    before_summary = done.stdout.partition("\nSkipped")[0]
    told = before_summary[before_summary.index("\nFrom vulkan-lavapipe-22"):]
    assert "0 regressions and 2 fixes in 5 cases that both tested" in told
    assert names(told) == {"Fixes": faults, "Passes that were not tested before": []}
    assert "share a subgroup id and lane" in sections(told)["Fixes"]["subgroup.square"]
    assert "\n    subgroup (2)\n" in told and "plain" not in told
    assert crosslane("compare", done.output, status=0).stdout == told[1:]

    old, new = (run(specs, *on(name), "--no-retry").output for name in ("lavapipe", "lavapipe26"))
    assert names(crosslane("compare", old, new, status=0).stdout)["Fixes"] == faults
    assert names(crosslane("compare", new, old, status=1).stdout) == {
        "Conditions that changed": [],
        "Regressions": faults, "New skips": ["cluster.add"]}


def test_the_manuals_script_bisects_past_untestable_builds(spec, tmp_path):
    spec(PLAIN.replace("EXPECT", "i + 1u"), "fails_on_both.yaml")
    specs = spec(subgroup("37", "gl_NumSubgroups")).parent
    script = re.search(r" {4}#!/bin/sh\n(?: {4}.*\n)+", (ROOT / "docs/comparing.md").read_text())[0]
    (tmp_path / "bisect.sh").write_text(textwrap.dedent(script))
    tree = tmp_path / "driver"
    (tree / "build").mkdir(parents=True)

    def git(*words):
        command = ["git", "-c", "user.name=a", "-c", "user.email=a@b", *map(str, words)]
        return subprocess.run(command, cwd=tree, check=True, capture_output=True, text=True,
                              env={**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"}).stdout

    git("init")
    good, bad = (Path(driver(name)).read_text() for name in ("lavapipe26", "lavapipe"))
    for subject, rules, manifest in [("first", "", good), ("unbuilt", "broken", good),
                                     ("unloaded", "", "{}"), ("sound", "", good),
                                     ("culprit", "", bad), ("last", "", bad)]:
        (tree / "build/build.ninja").write_text(rules)
        (tree / "build/lvp_icd.json").write_text(manifest)
        git("add", "build/build.ninja", "build/lvp_icd.json")
        git("commit", "--allow-empty", "-m", subject)
    crosslane("run", specs, *on("lavapipe26"), "--no-retry", "-o", tmp_path / "good", status=1)
    git("bisect", "start", "HEAD", "HEAD~5")
    git("bisect", "run", "sh", "../bisect.sh", specs, "--no-retry")
    log = git("bisect", "log")
    assert re.search(r"# first bad commit: \S+ culprit", log) and re.search(r"# skip: \S+ un", log)


@pytest.mark.parametrize("before, after, title, status", [
    ("pass", "fail", "Regressions", 1),
    ("pass", "crash", "Regressions", 1),
    ("pass", "timeout", "Regressions", 1),
    ("pass", "flake", "Regressions", 1),
    ("pass", {"status": "fail", "expected": True, "baseline": "fail"}, "Regressions", 1),
    ("crash", "pass", "Fixes", 0),
    ("skip", "fail", "Failures that were not tested before", 0),
    (None, "fail", "Failures that were not tested before", 0),
    ("fail", "crash", "Flakes, and failures of another kind", 0),
    ("flake", "pass", "Flakes, and failures of another kind", 0),
    ("pass", {"status": "fail", "baseline": "flake"}, "Flakes, and failures of another kind", 0),
    ("pass", "error", "Errors of the spec or of crosslane", 2),
    ("pass", "skip", "New skips", 0),
    ("fail", "skip", "New skips", 0),
    ("pass", None, "Missing cases", 0),
    ("fail", "fail", None, 0),
    ("skip", "skip", None, 0),
])
def test_each_change_has_its_place(saved, before, after, title, status):
    runs = [saved(name, {"vulkan-x-1": {"a.steady": "pass", **({"a.b": state} if state else {})}})
            for name, state in (("old", before), ("new", after))]
    assert names(crosslane("compare", *runs, status=status).stdout) == (
        {title: ["a.b"]} if title else {})


def test_devices_meet_their_own_driver_in_each_later_run(saved):
    good, bad = {"a": "pass"}, {"a": "fail"}
    first = saved("first", {"vulkan-x-1": good, "opencl-y-1": bad, "opencl-gone-1": good})
    second = saved("second", {"opencl-y-2": bad, "vulkan-x-2": good, "vulkan-new-1": bad})
    third = saved("third", {"vulkan-x-3": bad})
    told = crosslane("compare", first, second, status=0).stdout
    assert re.findall(r"From (\S+) .* to (\S+) ", told) == [
        ("opencl-y-1", "opencl-y-2"), ("vulkan-x-1", "vulkan-x-2")]
    assert re.findall(r"(\S+) \S+ has no counterpart", told) == ["vulkan-new-1", "opencl-gone-1"]
    assert names(crosslane("compare", first, second, third, status=1).stdout) == {
        "Regressions": ["a"]}


def test_the_odd_one_out_is_named(saved):
    folder = saved("run", {
        "vulkan-x-1": {"one": "pass", "two": "fail", "split": "fail", "all": "fail"},
        "vulkan-y-1": {"one": "crash", "two": "fail", "split": "fail", "all": "fail"},
        "opencl-z-1": {"one": "pass", "two": "pass", "split": "pass", "all": "fail"},
        "opencl-w-1": {"one": "skip", "two": "fail", "split": "pass", "all": "skip"}})
    named, rest = crosslane("compare", folder, status=0).stdout.split("single out no device")
    assert names(rest) == {"Devices disagree": ["split"]}
    assert "split  fails on vulkan-x-1, vulkan-y-1" in rest
    parts = named.split("The odd one out is ")[1:]
    assert {part.split(":")[0]: names(part) for part in parts} == {
        "vulkan-y-1": {"It alone fails": ["one"]}, "opencl-z-1": {"It alone passes": ["two"]}}


def test_what_was_not_tested_is_no_good_news(saved, tmp_path):
    whole = saved("whole", {"vulkan-x-1": {"a": "pass", "b": "pass"}}, cases=2)
    killed = saved("killed", {"vulkan-x-1": {"a": "pass"}}, cases=2)
    assert "1 of 2 cases have no result" in crosslane("compare", whole, killed, status=3).stderr
    crosslane("compare", killed, whole, status=0)
    crosslane("compare", whole, saved("skips", {"vulkan-x-2": {"a": "skip"}}), status=3)
    crosslane("compare", whole, saved("others", {"vulkan-x-2": {"c": "pass"}}), status=3)
    crosslane("compare", whole, saved("no_device", {}), status=3)
    crosslane("compare", whole, status=3)
    assert "absent" in crosslane("compare", whole, tmp_path / "absent", status=2).stderr


def test_an_edited_spec_is_pointed_out(saved):
    runs = [saved(status, {"vulkan-x-1": {"a": {"status": status, "digest": status}}})
            for status in ("pass", "fail")]
    assert "pass -> fail, and the spec changed" in crosslane("compare", *runs, status=1).stdout


def test_distances_between_apis_are_those_of_the_recorded_values(spec, run):
    spec(SINE.replace("GROUPS", "4"), "small.yaml")
    done = run(spec(SINE.replace("GROUPS", "64"), "large.yaml").parent, *on("lavapipe", "oclgrind"),
               status=0)
    small = [result["values"]["y"] for result in done.results if result["case"] == "small"]
    left, right = (struct.unpack("<255f", base64.b64decode(record["bytes"])) for record in small)
    assert left[64 - 1] == pytest.approx(0.841471, abs=0.0005)
    ulps = [abs(a - b) for a, b in zip(*(struct.unpack("<255i", struct.pack("<255f", *floats))
                                         for floats in (left, right)))]
    told = sections(done.stdout)["Buffers that lie apart"]
    assert max(ulps) > 0
    assert told["small"].startswith(
        f"y: {sum(map(bool, ulps))} of 255 elements differ, worst {max(ulps)} ULP at y[")
    assert told["large"].endswith("of the other 3072 only a digest is kept, which differs")
    assert (done.output / "results.jsonl").read_text().count("\n") == 5
    assert max(len(json.dumps(result)) for result in done.results) < 7000


def floats(*values, depends=None, **record):
    packed = base64.b64encode(struct.pack(f"<{len(values)}f", *values)).decode()
    return {"status": "pass", "depends": depends or {}, "values": {"y": {
        "count": len(values), "kept": len(values), "width": 1, "scalars": ["float"],
        "bytes": packed, **record}}}


@pytest.mark.parametrize("before, after, told", [
    (floats(1, 2), floats(1, 2 + 3 * 2**-22), "1 of 2 elements differ, worst 3 ULP at y[1]"),
    (floats(-2**-149), floats(2**-149), "worst 2 ULP"),
    (floats(1), floats(float("nan")), "worst at y[0]: 1 against nan"),
    (floats(2**-140), floats(0, may_flush=["float"]), "Buffers that are the same (1)"),
    (floats(2**-140), floats(0), "worst 512 ULP"),
    (floats(1), floats(2, depends={"inputs": "other"}), "not compared, since the inputs"),
    (*(floats(n, depends={"ordering": True}) for n in (1, 2)), "since the order of atomics"),
    (floats(1, expected="a"), floats(2, expected="b"), "not compared, since the expectation"),
])
def test_distance(saved, before, after, told):
    runs = saved("old", {"vulkan-x-1": {"a": before}}), saved("new", {"vulkan-x-2": {"a": after}})
    assert told in crosslane("compare", *runs, status=0).stdout


@pytest.mark.parametrize("damage", [
    {"bytes": "AA=="}, {"width": 0}, {"kept": 2**40, "count": 2**40}, {"scalars": ["quad"]},
    {"allowed": "AAAA"}, {"count": "x"}])
def test_damaged_values_are_passed_over(saved, damage):
    runs = [saved(name, {"vulkan-x-1": {"a": result}})
            for name, result in (("old", floats(1)), ("new", floats(2, **damage)))]
    assert "Buffers" not in crosslane("compare", *runs, status=0).stdout


def test_what_rightly_differs_is_not_called_a_difference(spec, run):
    template = """
        local: 32
        constants:
          width: {type: uint, value: WIDTH}
        buffers:
          turns: {type: uint, count: 1, init: 0, ignore: true}
          y: {type: float, expect: 20.0, tolerance: {absolute: 30}}
        kernel: |
          void main() { y[invocation_index()] = VALUE; }
    """
    for name, width, value in [("shape", "1", "subgroupAdd(1.0)"),
                               ("facts", "device.subgroup_size", "float(width)"),
                               ("order", "1", "float(atomicAdd(turns[0], 1u))"),
                               ("same", "1", "float(width)")]:
        path = spec(template.replace("WIDTH", width).replace("VALUE", value), f"{name}.yaml")
    done = run(path.parent, *on("lavapipe", "lavapipe-4"), status=0)
    assert "lie apart" not in done.stdout
    assert "not compared, since the subgroups have another shape (1)" in done.stdout
    assert "not compared, since the inputs follow the device's facts (1)" in done.stdout
    ordered = {result["case"] for result in done.results if "ordering" in result["depends"]}
    assert ordered == {"order"}


def answer(value="i * i", keys="", opencl=None):
    """A spec with a `compare` buffer. `opencl` is the value in a kernel for OpenCL alone."""
    native = opencl and f"""
        opencl_c: |
          kernel void test(global float *y) {{ uint i = get_global_id(0); y[i] = {opencl}; }}"""
    return f"""
        local: 16
        buffers:
          y: {{type: float, compare: true, {keys}}}
        kernel: |
          void main() {{ uint i = invocation_index(); y[i] = float({value}); }}{native or ""}
    """


def test_an_answer_passes_only_beside_another(spec, run, tmp_path):
    path = spec(answer())
    crosslane("check", path, status=0)
    alone = [run(path, *on(name), status=3) for name in ("lavapipe", "oclgrind")]
    assert [(result["status"], result["message"]) for result in alone[0].results] == [
        ("skip", "y: no pass until another device agrees")]
    folders = [done.output for done in alone]
    assert "in 1 case that both tested" in crosslane("compare", *folders, status=0).stdout
    crosslane("report", *folders, "--output", tmp_path / "both", status=0)
    assert list(verdicts(tmp_path / "both").values()) == ["pass", "pass"]
    together = run(path, *on("lavapipe", "oclgrind"), status=0)
    assert list(verdicts(together.output).values()) == ["pass", "pass"]
    assert "2 passed" in crosslane("report", together.output, status=0).stdout


def test_a_different_answer_fails_the_minority(spec, run, tmp_path):
    path = spec(answer(opencl="i * i + (i == 9)"))
    two = run(path, *on("lavapipe", "oclgrind"), status=1)
    assert list(verdicts(two.output).values()) == ["fail", "fail"]
    assert "either may be wrong" in two.stdout and "at y[9]: 81 against 82" in two.stdout

    devices = on("lavapipe", "lavapipe26", "oclgrind")
    three = run(path, *devices, status=1)
    assert [status for _, status in sorted(verdicts(three.output).items())] == [
        "fail", "pass", "pass"]
    assert "The odd one out is opencl-oclgrind" in three.stdout
    assert re.search("again: .*(--driver .*){3}", three.stdout)
    crosslane("baseline", f"{tmp_path}/known/", three.output, status=0)
    run(path, *devices, "--baseline", tmp_path / "known", status=0)

    folders = [run(path, *on(name), status=3).output for name in ("lavapipe", "oclgrind")]
    assert "another answer: y: 1 of 16" in crosslane("compare", *folders, status=1).stdout


def test_what_an_answer_is_allowed(spec, run):
    cases = {
        "within": (answer("i", "tolerance: {absolute: 0.5}", "i + 0.5f"), "pass"),
        "beyond": (answer("i", "tolerance: {absolute: 0.25}", "i + 0.5f"), "fail"),
        "nan": (answer("i", "tolerance: {absolute: 9}", "i ? i : NAN"), "fail"),
        "ignored": (answer("i", "ignore: i == 3u", "i + (i == 3)"), "pass"),
        "reversed": (answer("i", "order: any", "15 - i"), "pass"),
        "other_set": (answer("i", "order: any", "16 - i"), "fail"),
    }
    for name, (text, _) in cases.items():
        specs = spec(text, f"{name}.yaml").parent
    done = run(specs, *on("lavapipe", "oclgrind"), status=1)
    failed = set(re.findall(r"^(\w+),Fail", (done.output / "failures.csv").read_text(), re.M))
    assert failed == {name for name, (_, status) in cases.items() if status == "fail"}
    assert "6 passed" in done.stdout


def large(value, keys, opencl):
    return answer(value, keys, opencl).replace("local: 16", "local: 16\n        groups: 17000")


@pytest.mark.parametrize("keys, opencl, told", [
    ("", "i + (i == 270000)", "1 of 272000 elements differ, worst 32 ULP at y[270000]"),
    ("tolerance: {absolute: 1}", "i + 1", None),
    ("tolerance: {absolute: 1}", "i + 1 + (i == 271999)", "1 of 272000 elements differ"),
    ("ignore: i == 270000u", "i + (i == 270000)", None),
    ("order: any", "271999 - i", None),
])
def test_every_element_of_a_large_answer_counts(spec, run, keys, opencl, told):
    done = run(spec(large("i", keys, opencl)), *on("lavapipe", "pocl"), status=1 if told else 0)
    assert told in done.stdout if told else "2 passed" in done.stdout


def test_large_values_need_no_output_folder_and_leave_nothing(spec, tmp_path):
    (tmp_path / "temporary").mkdir()
    done = crosslane("run", spec(large("i", "", "i + (i == 270000)")), *on("lavapipe", "pocl"),
                     status=1, env={"TMPDIR": str(tmp_path / "temporary")})
    assert "at y[270000]" in done.stdout
    assert not list((tmp_path / "temporary").glob("crosslane*"))


def test_without_its_file_a_tolerance_decides_nothing(spec, run):
    path = spec(large("i", "tolerance: {absolute: 1}", "i + 1"))
    saved = [run(path, *on(name), status=3).output for name in ("lavapipe", "pocl")]
    crosslane("compare", *saved, status=0)
    [file] = (saved[0] / "values").iterdir()
    file.write_bytes(file.read_bytes()[:-1])
    told = crosslane("compare", *saved, status=3).stdout
    assert "the file with the later values is missing" in told


SUM_OF_64 = """
    local: 64
    buffers:
      total: {type: uint, count: 1, compare: true, subgroup_invariant: INVARIANT}
    kernel: |
      shared uint sums[64];
      void main() {
          uint sum = subgroupAdd(gl_LocalInvocationIndex);
          if (subgroupElect())
              sums[gl_SubgroupID] = sum;
          barrier();
          if (gl_LocalInvocationIndex == 0u) {
              total[0] = 0u;
              for (uint n = 0u; n < SUBGROUPS; n++)
                  total[0] += sums[n];
          }
      }
"""


@pytest.mark.parametrize("invariant, subgroups, status", [
    ("true", "gl_NumSubgroups", 0), ("true", "64u / 32u", 1), ("false", "64u / 32u", 3)])
def test_a_kernel_that_assumes_32_lanes_is_shown(spec, run, invariant, subgroups, status):
    path = spec(SUM_OF_64.replace("INVARIANT", invariant).replace("SUBGROUPS", subgroups))
    done = run(path, *on("reference", "reference,SUBGROUP_SIZE=8", "lavapipe26-4"), status=status)
    if status == 1:
        assert "total[0]: 2016 against 120" in done.stdout
        assert done.stdout.count("not the driver: the answer depends on the subgroup size") == 3


def test_an_answer_that_follows_the_subgroups_neither_passes_nor_fails(spec, run):
    devices = on("lavapipe", "lavapipe-4")
    done = run(spec(answer("subgroupAdd(1u)")), *devices, status=3)
    assert list(verdicts(done.output).values()) == ["skip", "skip"]
    run(spec(answer("subgroupAdd(1u) / gl_SubgroupSize")), *devices, status=0)


def test_a_store_that_every_device_loses_is_caught(spec, run):
    text = answer().replace("y[i] =", "if (i != 7u) y[i] =")
    done = run(spec(text), *on("lavapipe", "lavapipe26"), "--no-retry", status=1)
    assert [result["message"] for result in done.results] == [
        "y: 1 of 16 elements were never written in full, the first being y[7]"] * 2
    run(spec(text.replace("true, ", "true, written: i != 7u")), *on("lavapipe", "lavapipe26"),
        status=0)


@pytest.mark.parametrize("keys, cause", [
    ("expect: i", 'cannot be used with "compare"'),
    ("kind: uniform", "uniform buffer"),
    ("tolerance: {ulp: -1}", "not negative"),
    ("subgroup_invariant: maybe", "maybe"),
    ("ignore: true", "checks nothing"),
])
def test_an_unsound_answer_is_refused(spec, keys, cause):
    done = crosslane("check", spec(answer(keys=keys)), status=2)
    assert re.search(rf"case\.yaml:3: .*{cause}", done.stdout + done.stderr)


LATE = """
    local: 64
    groups: 8192
    values:
      flip: {type: uint, value: 400001}
    buffers:
      y: {type: uint, compare: true}
    kernel: |
      void main() {
          uint i = invocation_index();
          y[i] = i >= flip && i % 2u == 1u ? uint(abs(sin(float(i))) * 1e9) : i;
      }
"""


def test_the_first_elements_that_differ_are_named_however_late(spec, run, tmp_path):
    def firsts(done):
        return re.search(r"the first are y\[(\d+)\], y\[(\d+)\], y\[(\d+)\]", done.stdout).groups()

    path = spec(LATE)
    named = firsts(run(path, *on("lavapipe", "pocl"), status=1))
    assert all(400001 <= int(index) < 400100 and int(index) % 2 for index in named)
    saved = [run(path, *on(name), status=3).output for name in ("lavapipe", "pocl")]
    assert firsts(crosslane("compare", *saved, status=1)) == named
    assert firsts(crosslane("report", *saved, "--output", tmp_path / "both", status=1)) == named

    crosslane("run", spec(answer(), "small.yaml"), *on("lavapipe"), "--output", saved[0],
              "--overwrite", status=3)
    assert not (saved[0] / "values").exists()
    assert len(list((tmp_path / "both/values").iterdir())) == 2


def test_results_without_their_files_still_name_a_span(spec, run):
    saved = [run(spec(LATE), *on(name), status=3).output for name in ("lavapipe", "pocl")]
    shutil.rmtree(saved[1] / "values")
    assert "first among y[399872] to y[400127]" in crosslane("compare", *saved, status=1).stdout


@pytest.mark.parametrize("page", ["ci.md", "comparing.md"])
def test_the_manuals_filters_match_cases(page):
    globs = re.findall(r"(?:--filter|bisect\.sh) '(.*?)'", (ROOT / "docs" / page).read_text())
    assert globs
    for glob in globs:
        assert crosslane("list", "--filter", glob, status=0).stdout
