"""Groups of failures, backtraces, --cases, coverage, and reports on some of the shards."""

import csv
import json
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from conftest import BUILD, ROOT, crosslane, on
from families import LAVAPIPE, family, records, statuses
from faulty import faulty
from saved import save_run

DEVICE = "vulkan-x-1"

OPERATIONS = """
    matrix:
      operation:
        add: a + b
        subtract: a - b
        and: a & b
        or: a | b
        shift: a >> (b & 7u)
        less: uint(a < b)
        mix_one: (a ^ b) + 1u
        mix_two: (a - b) ^ 5u
      groups: [1, 2, 3]
    local: 8
    groups: $groups
    buffers:
      left: {type: uint, init: random(1u)}
      right: {type: uint, init: random(2u)}
      results: {type: uint, reference: true}
    kernel: |
      void main() {
          uint i = invocation_index(), a = left[i], b = right[i];
          results[i] = $operation;
      }
    """


def groups(folder):
    return [record for record in records(folder) if record["type"] == "group"]


def regroup(tmp_path, cases):
    """From each title to its cases."""
    folder = save_run(tmp_path / "run", {DEVICE: cases})
    crosslane("report", folder, "--output", tmp_path / "report", status=1)
    return {group["title"]: group["cases"] for group in groups(tmp_path / "report")}


def made_of(status, prefix, count, *traits, **fields):
    return {f"{prefix}{n}": {"status": status, "traits": ["OpIAdd", *traits], **fields}
            for n in range(count)}


def test_an_injected_fault_is_named_and_shown_once(spec, run, tmp_path):
    driver = faulty("lavapipe", "integer.opcode.BitwiseXor-BitwiseOr")
    done = run(spec(OPERATIONS), *on(driver), "--no-retry", "-j1", status=1)
    [group] = groups(done.output)
    assert group["title"] == "wrong values in every case with OpBitwiseXor"
    assert group["cases"] == [f"case.mix_{kind}.{n}" for kind in ("one", "two") for n in (1, 2, 3)]
    assert group["smallest"] == "case.mix_one.1" and not group["known"]

    assert sorted(re.findall(r"^FAIL (\S+) on ", done.stdout, re.M)) == group["cases"]
    assert done.stdout.count("  again: ") == 1 and "  smallest: case.mix_one.1: " in done.stdout
    assert "  and 5 more: case.* (5)\n" in done.stdout
    assert f"       6  {group['title']}\n" in done.stdout
    assert crosslane("report", done.output, "-v", status=1).stdout.count("  again: ") == 6

    listed = "".join([f"# {group['title']}\n", *(f"{name},Fail\n" for name in group["cases"])])
    assert (done.output / "failures.csv").read_text() == listed
    crosslane("baseline", tmp_path / "known.txt", done.output, status=0)
    assert (tmp_path / "known.txt").read_text() == listed


def test_two_faults_in_one_spec_are_told_apart(tmp_path):
    assert regroup(tmp_path, {
        **made_of("pass", "plain", 200), **made_of("pass", "wide", 20, "OpIMul"),
        **made_of("pass", "even", 20, "a partial subgroup"), **made_of("pass", "lucky", 1, "Fma"),
        **made_of("fail", "both", 4, "OpIMul", "a partial subgroup"),
        **made_of("fail", "fused", 5, "Fma"), **made_of("fail", "stray", 1),
    }) == {
        "wrong values in 5 of 6 cases with Fma": [f"fused{n}" for n in range(5)],
        "wrong values in every case with OpIMul and a partial subgroup":
            [f"both{n}" for n in range(4)],
        "wrong values in stray0": ["stray0"],
    }


def test_a_group_found_by_its_names_says_what_its_cases_have(tmp_path):
    assert list(regroup(tmp_path, {
        **made_of("pass", "plain", 200), **made_of("pass", "other", 8, "OpAtomicExchange"),
        **made_of("fail", "swap.", 5, "OpAtomicExchange", spec_name="swap"),
    })) == ["wrong values in every case of swap.* with OpAtomicExchange"]


@pytest.mark.parametrize("others, fine, count", [(3000, 20, 1), (80, 20, 6), (3000, 80, 6)])
def test_a_trait_that_mostly_passes_needs_more_evidence(tmp_path, others, fine, count):
    assert len(regroup(tmp_path, {
        **made_of("pass", "plain", others), **made_of("pass", "fine", fine, "OpUMod"),
        **made_of("fail", "bad", 6, "OpUMod")})) == count


def test_a_device_that_fails_nearly_everything_has_one_group(tmp_path):
    found = regroup(tmp_path, {**made_of("fail", "bad", 60), **made_of("pass", "good", 3)})
    assert list(found) == ["wrong values in 60 cases of all kinds, while 3 passed"]


def test_the_drivers_words_make_a_group_whatever_their_names_and_numbers(tmp_path):
    def refused(words):
        return {"status": "fail", "message": f"clBuildProgram returned CL_FAILURE: {words}"}

    def crashed(*frames, log=""):
        return {"status": "crash", "message": "killed by SIGSEGV (Segmentation fault)",
                "backtrace": frames, "log": log}

    assert regroup(tmp_path, {
        "a": refused("/tmp/x1.cl:3:9: Cannot find symbol sub_group_ballot"),
        "b": refused("/tmp/y2.cl:71:1: Cannot find symbol _Z3foo"),
        "c": refused("out of registers"),
        "d": crashed("libc.so.6+0x10 memcpy", "libx.so+0x20 lower", "libx.so+0x90 build"),
        "e": crashed("libx.so+0x28 lower"),
        "f": crashed("my libx.so+0x70"),
        "g": crashed("libx.so+0x28 lower", log="hello\nx.c:4: Assertion `n < 4' failed.\n"),
    }) == {
        "clBuildProgram returned CL_FAILURE: Cannot find symbol sub_group_ballot": ["a", "b"],
        "clBuildProgram returned CL_FAILURE: out of registers": ["c"],
        "SIGSEGV in lower": ["d", "e"],
        "SIGSEGV in my libx.so+0x70": ["f"],
        "SIGSEGV in lower: x.c:4: Assertion `n < 4' failed.": ["g"],
    }


def test_a_title_is_one_short_line_whatever_the_driver_says(tmp_path):
    words = 'one, "two"\rinjected,Fail\x1b[2J\u202e ' + "w" * 200_000
    [title] = regroup(tmp_path, {"a": {"status": "crash", "message": "killed by SIGABRT",
                                       "log": f"error: {words}"}})
    assert title.startswith('SIGABRT: error: one, "two"') and len(title) < 250
    crosslane("baseline", tmp_path / "known.txt", tmp_path / "run", status=0)
    for path in tmp_path / "known.txt", tmp_path / "report/failures.csv":
        comment, entry = path.read_text().splitlines()
        assert comment.startswith("# SIGABRT") and comment.isprintable() and entry == "a,Crash"
    assert list(map(len, csv.reader(path.open()))) == [1, 2]


def test_a_new_failure_does_not_hide_among_known_ones(tmp_path):
    same = {"status": "fail", "message": "vkQueueSubmit returned VK_ERROR_DEVICE_LOST"}
    folder = save_run(tmp_path / "run", {DEVICE: {
        "old": {**same, "expected": True}, "older": {**same, "expected": True}, "new": same}})
    shown = crosslane("report", folder, "--output", tmp_path / "report", status=1).stdout
    assert [(group["cases"], group["known"]) for group in groups(tmp_path / "report")] == [
        (["new"], False), (["old", "older"], True)]
    assert "Group 1 " in shown and "Group 2 " not in shown


def test_results_of_the_first_release_get_groups(tmp_path):
    release = ROOT / "tests/e2e/release"
    crosslane("report", release, "--output", tmp_path, status=0)
    failures = {(record["device"], record["case"]) for record in records(tmp_path)
                if record.get("status") == "fail"}
    assert failures and failures == {
        (group["device"], name) for group in groups(tmp_path) for name in group["cases"]}
    assert "do not say what their cases use" in crosslane("coverage", release, status=0).stdout


def test_resuming_replaces_the_groups(spec, tmp_path):
    words = [spec(family("a", "b", "c", wrong="ac")), *on("lavapipe"), "-j1", "--no-retry",
             "--output", tmp_path / "run"]
    crosslane("run", *words, "--fail-fast", status=1)
    assert [group["cases"] for group in groups(tmp_path / "run")] == [["case.a"]]
    crosslane("run", *words, "--resume", status=1)
    assert [group["cases"] for group in groups(tmp_path / "run")] == [["case.a", "case.c"]]


@pytest.mark.parametrize("real, given", [("lavapipe", "OpEntryPoint"), ("oclgrind", "kernel ")])
def test_a_crash_has_frames_and_sources(spec, run, real, given):
    done = run(spec(family("a")), *on(faulty(real, "abort")), "--no-retry", status=1)
    [result] = done.results
    assert result["message"].startswith("killed by SIGABRT")
    frame = next(frame for frame in result["backtrace"] if not frame.startswith("libc."))
    library, offset, function = re.fullmatch(r"(libfaulty_\w+\.so)\+(\w+) (\S+)", frame).groups()
    assert function in subprocess.run(
        ["addr2line", "-fie", BUILD / "tests/faulty" / library, offset],
        capture_output=True, text=True, check=True).stdout.split()
    assert f": {frame}\n" in done.stdout
    assert [group["title"] for group in groups(done.output)] == [f"SIGABRT in {function}"]
    assert frame in ElementTree.parse(done.output / "junit.xml").find(".//failure").text
    assert "a_ids[" in result["glsl"] and given in result["driver_source"] and result["traits"]


def test_frames_start_at_the_fault_though_the_driver_handles_the_signal(run):
    done = run(ROOT / "spec/queries", "--filter", "*built_in_kernel.absent", *on("intel"),
               "--no-retry", status=1)
    frames = done.results[0]["backtrace"]
    assert frames[0].endswith(" Intel::OpenCL::DeviceBackend::CompileService::ReleaseProgram")
    assert any(frame.endswith(" clReleaseProgram") for frame in frames)


def test_crashes_in_different_kernels_own_code_are_one_group(spec, run):
    done = run(spec("""
        matrix: {n: [1, 2]}
        buffers:
          res: {type: uint, expect: 1}
        opencl_c: kernel void store$n(global uint *res) { res[1ul << 40] = $n; }
        """), *on("pocl"), "--no-retry", "-j1", status=1)
    assert all(f"store{result['case'][-1]}" in result["backtrace"][0] for result in done.results)
    assert [group["title"] for group in groups(done.output)] == ["SIGSEGV in cases of case.*"]


def test_only_a_case_with_a_kernel_may_have_it_at_fault(tmp_path):
    failure = {"status": "fail", "message": "wrong", "blame": "unknown"}
    folder = save_run(tmp_path / "run", {
        DEVICE: {"calls": failure, "kernel": {**failure, "traits": ["OpIAdd"]}},
        **dict.fromkeys(["opencl-y-1", "opencl-z-1"], {"calls": "pass", "kernel": "pass"})})
    crosslane("report", folder, status=1)
    assert re.findall(r"(\w+)  (wrong[ \w()]*)", (folder / "report.html").read_text()) == [
        ("calls", "wrong"), ("kernel", "wrong (the kernel may be at fault)")]


def test_a_time_out_has_sources(spec, run):
    done = run(spec(family("a")), *on(faulty("lavapipe", "hang")), "--no-retry", "--timeout", 2,
               status=1)
    [result] = done.results
    assert result["status"] == "timeout" and "backtrace" not in result
    assert "a_ids[" in result["glsl"] and "OpEntryPoint" in result["driver_source"]


def test_a_failure_of_compare_has_sources(spec, run, tmp_path):
    text = OPERATIONS.replace("reference: true", "compare: true")
    driver = faulty("lavapipe", "integer.opcode.BitwiseXor-BitwiseOr")
    done = run(spec(text), "--filter", "*.mix_one.1", *on("reference", "lavapipe", driver),
               status=1)
    crosslane("report", done.output, "--output", tmp_path / "merged", status=1)
    for folder in done.output, tmp_path / "merged":
        [failure] = [record for record in records(folder) if record.get("status") == "fail"]
        assert "(a ^ b) + 1u" in failure["glsl"] and "OpBitwiseXor" in failure["driver_source"]
        assert groups(folder)[0]["title"].startswith("values that other devices do not give")


def test_cases_runs_what_failed(spec, run):
    path = spec(family(*"abcd", wrong="bd", tags=["unclear"]))
    first = run(path, "--tag", "unclear", *on("reference"), status=1)
    again = run(path, "--cases", first.output / "failures.csv", *on("reference"), status=1)
    assert statuses(again.results) == {"b": "fail", "d": "fail"}


def test_cases_takes_lists_and_refuses_the_rest(spec):
    path = spec(family(*"abcd"))

    def choose(text, *words, status):
        return crosslane("list", path, "--cases", spec(text, "list.txt"), *words, status=status)

    other = spec("case.d,Crash\n", "other.csv")
    done = choose("# mine\r\n case.c # why\r\n\r\ncase.gone\r\ncase.a\r\n", "--cases", other,
                  "--filter", "*.[b-d]", status=0)
    assert done.stdout.split() == ["case.c", "case.d"]
    assert "list.txt:4: there is no case for case.gone\n" in done.stderr
    assert "no case matched" in choose("# nothing failed\n", status=3).stderr
    assert "list.txt:2: expected a case's name" in choose("case.a\ncase.*\n", status=2).stderr
    assert "list.txt:1: " in choose("case.a,Broken\n", status=2).stderr
    assert "absent.txt: " in crosslane("list", path, "--cases", "absent.txt", status=2).stderr


TYPES = """
    matrix:
      type:
        wide: {type: uint64_t, error: 0}
        small: {type: uint16_t, error: 1}
        half: {type: float16_t, error: 0}
    local: 4
    buffers:
      out_: {type: $type, expect: $type(i)}
    kernel: |
      void main() { out_[invocation_index()] = $type(invocation_index()) + $type($error); }
    """


def test_coverage_of_a_run(spec, run):
    done = run(spec(TYPES), *on("oclgrind", "lavapipe"), "--no-retry", status=1)
    opencl, vulkan = sorted(json.loads(crosslane("coverage", done.output, "--json").stdout),
                            key=lambda coverage: coverage["device"])
    states = {offer["name"]: offer["state"] for offer in vulkan["offers"]}
    assert [states[name] for name in ("int64", "int16", "float64")] == [
        "passed", "failed", "untested"]
    assert states["VK_KHR_shader_float16_int8"] == "passed"
    assert states["VK_KHR_8bit_storage"] == "untested" and "VK_KHR_multiview" not in states
    assert opencl["lacks"] == [{"name": "float16", "unlocks": 1, "cases": 1}]
    text = crosslane("coverage", done.output, status=0).stdout
    assert re.search(rf"{LAVAPIPE} .*\n\nIt offers:\n  failed +int16 +1 of 1 case\n", text)


def test_coverage_knows_opencl_extensions_by_their_functions(spec, run):
    path = spec("""
        local: 8
        buffers:
          bits: {type: uint, expect: 1}
        build_options: -cl-std=CL3.0
        opencl_c: |
          // sub_group_shuffle(x, 0) is not called.
          kernel void k(global uint *bits) { bits[get_global_id(0)] = sub_group_ballot(1).x & 1; }
        """)
    done = run(path, *on("intel"), status=0)
    [coverage] = json.loads(crosslane("coverage", done.output, "--json", status=0).stdout)
    assert {offer["name"] for offer in coverage["offers"] if offer["state"] == "passed"} == {
        "subgroup_ballot", "cl_khr_subgroup_ballot"}


def test_coverage_knows_the_extensions_behind_atomics(spec, run):
    path = spec("""
        local: 4
        buffers:
          top: {type: uint, count: 1, init: 0, expect: 3}
        kernel: |
          void main() { atomicMax(top[0], gl_LocalInvocationIndex); }
        """)
    done = run(path, *on("oclgrind"), status=0)
    [coverage] = json.loads(crosslane("coverage", done.output, "--json", status=0).stdout)
    assert [offer["name"] for offer in coverage["offers"] if offer["state"] == "passed"] == [
        "cl_khr_global_int32_extended_atomics"]


def test_what_fails_most_often_comes_first(tmp_path):
    folder = save_run(tmp_path / "run", {DEVICE: {
        **made_of("fail", "both", 2, uses=["int8", "subgroups"]),
        **made_of("pass", "narrow", 9, uses=["int8"])}})
    path = folder / "results.jsonl"
    features = '"driver": "x", "features": ["float16", "int8", "subgroups"]'
    path.write_text(path.read_text().replace('"driver": "x"', features))
    [coverage] = json.loads(crosslane("coverage", folder, "--json", status=0).stdout)
    assert [offer["name"] for offer in coverage["offers"]] == ["subgroups", "int8", "float16"]


def test_lacks_are_ranked_by_what_they_unlock(tmp_path):
    messages = [*["the device lacks int8, storage8"] * 3, "the device lacks int8",
                "the device lacks int64", "requires device.int64",
                "requires device.int64 || 64 < 64",
                "the group size is 2048, over the device's limit of 1024 (max_group_size)",
                "requires device.opencl", "the kernel is native to another API than vulkan",
                "requires cl_khr_subgroup_ballot", "requires __opencl_c_subgroups",
                "requires VK_KHR_shader_clock", "listed in skips.txt:1"]
    folder = save_run(tmp_path / "run", {DEVICE: {"fine": "pass", **{
        f"c{n}": {"status": "skip", "message": message} for n, message in enumerate(messages)}}})
    assert crosslane("coverage", folder, status=0).stdout.endswith(
        "       3  int64\n"
        "       1  int8 (and 3 that lack more)\n"
        "       1  VK_KHR_shader_clock\n"
        "       1  a higher max_group_size\n"
        "       0  storage8 (and 3 that lack more)\n")


def test_some_of_the_shards_give_marked_reports(tmp_path):
    shards = [save_run(tmp_path / f"shard{k}", {DEVICE: {f"c{k}": "fail" if k == 1 else "pass"}},
                       shard={"index": k, "count": 4}, cases=1) for k in (1, 2, 3, 4)]
    output = tmp_path / "report"
    done = crosslane("report", shards[0], shards[2], "--output", output, status=2)
    missing = [f"shard {k}/4 for {DEVICE} is missing" for k in (2, 4)]
    assert done.stderr.splitlines() == [f"error: {line}" for line in missing]
    for name in "report.html", "junit.xml":
        assert all(line in (output / name).read_text() for line in missing)
    assert re.fullmatch(r"# Incomplete: .*\n# .*\nc1,Fail\n", (output / "failures.csv").read_text())
    assert missing[0] in crosslane("coverage", shards[0], status=2).stderr
    assert missing[0] in crosslane("baseline", tmp_path / "known.txt", shards[0], status=2).stderr
    assert not (tmp_path / "known.txt").exists()

    crosslane("report", *shards, "--output", output, status=1)
    assert "is missing" not in (output / "junit.xml").read_text()
    crosslane("report", shards[0], "--output", output, status=2)
    assert "is missing" not in (output / "junit.xml").read_text()

    shutil.rmtree(output)
    twice = save_run(tmp_path / "twice", {DEVICE: {}}, shard={"index": 1, "count": 4})
    assert "given twice" in crosslane("report", shards[0], twice, "-o", output, status=2).stderr
    assert not output.exists()
