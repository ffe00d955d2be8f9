"""Results know what they depend on, so that old ones never stand in for new."""

import json
import shutil
from pathlib import Path

import pytest
from conftest import crosslane, driver, on, read_results
from families import family
from faulty import faulty

INCLUDER = """
    matrix: {n: [1, 2]}
    local: 8
    buffers:
      res: {type: uint, expect: i * 2u + $n}
    kernel: |
      #include "lib/twice.glsl"
      void main() { uint i = invocation_index(); res[i] = twice(i) + ${n}u; }
    """
TWICE = "uint twice(uint i) { return i * 2u; }\n"


def refusal(*arguments, **options):
    return crosslane(*arguments, status=2, **options).stderr


def test_a_changed_include_is_seen(spec, run, tmp_path):
    spec("\ufeff" + TWICE, "lib/twice.glsl")
    arguments = [spec(INCLUDER), *on("lavapipe"), "--no-retry"]
    before = run(*arguments, status=0)
    assert [list(result["includes"]) for result in before.results] == [["lib/twice.glsl"]] * 2
    first_shard = run(*arguments, "--shard", "1/2", status=0).output
    crosslane("run", *arguments, "-o", before.output, "--resume", status=0)

    header = spec(TWICE.replace("2u", "3u"), "lib/twice.glsl")
    assert f"had another {header}" in refusal("run", *arguments, "-o", before.output, "--resume")
    second_shard = run(*arguments, "--shard", "2/2", status=1).output
    assert f"before and after a change to {header}" in refusal(
        "report", first_shard, second_shard, "-o", tmp_path / "merged")
    told = crosslane("compare", before.output, run(*arguments, status=1).output, status=1).stdout
    assert f"Files that changed (1)\n    {header}\n" in told
    assert "pass -> fail, and lib/twice.glsl changed" in told


@pytest.mark.parametrize("fault, status", [("crash", "crash"), ("hang", "timeout")])
def test_a_case_that_ends_its_worker_depends_on_its_includes(spec, run, fault, status):
    spec(TWICE, "lib/twice.glsl")
    arguments = [spec(INCLUDER), "--filter", "case.1", *on(faulty("lavapipe", fault)),
                 "--no-retry", "--timeout", 5]
    before = run(*arguments, status=1)
    assert [result["status"] for result in before.results] == [status]
    header = spec(TWICE.replace("2u", "3u"), "lib/twice.glsl")
    assert f"had another {header}" in refusal("run", *arguments, "-o", before.output, "--resume")


class Change:
    """Runs before and after something changes, and asks every command that must notice."""

    def __init__(self, spec, run, tmp_path):
        self.path, self.run, self.merged = spec(family("a", "b")), run, tmp_path / "merged"

    def before(self, *options, env=None):
        self.whole = self.run(self.path, *options, env=env, status=0).output
        self.shard = self.run(self.path, *options, "--shard", "1/2", env=env, status=0).output

    def after(self, phrase, *options, env=None):
        assert phrase in refusal("run", self.path, *options, "-o", self.whole, "--resume", env=env)
        assert len(read_results(self.whole)) == 2
        later = self.run(self.path, *options, "--shard", "2/2", env=env, status=0).output
        assert phrase in refusal("report", self.shard, later, "-o", self.merged)
        told = crosslane("compare", self.whole, later, status=0).stdout
        assert phrase in told.partition("Conditions that changed")[2]


@pytest.fixture
def change(spec, run, tmp_path):
    return Change(spec, run, tmp_path)


def test_a_driver_rebuilt_under_the_same_version(change, tmp_path):
    manifest = json.loads(Path(driver("lavapipe")).read_text())
    library = Path(shutil.copy(manifest["ICD"]["library_path"], tmp_path))
    manifest["ICD"]["library_path"] = str(library)
    (tmp_path / "icd.json").write_text(json.dumps(manifest))
    options = on(f"{tmp_path}/icd.json")
    change.before(*options)
    [device] = json.loads(crosslane("devices", "--json", *options, status=0).stdout)
    build_id = bytes.fromhex(device["library"][library.name])
    code = library.read_bytes()
    assert code.count(build_id) == 1
    library.write_bytes(code.replace(build_id, build_id[::-1]))
    change.after(f"another build of the driver ({library.name})", *options)


def test_a_rebuilt_driver_that_has_no_build_id(change, tmp_path):
    manifest = json.loads(Path(driver("lavapipe")).read_text())
    library = tmp_path / "libdriver.so"
    # A note of type 3 holds the id, and no reader knows type 99.
    code = Path(manifest["ICD"]["library_path"]).read_bytes().replace(b"\3\0\0\0GNU\0",
                                                                      b"c\0\0\0GNU\0", 1)
    library.write_bytes(code)
    manifest["ICD"]["library_path"] = str(library)
    (tmp_path / "icd.json").write_text(json.dumps(manifest))
    options = on(f"{tmp_path}/icd.json")
    change.before(*options)
    library.write_bytes(code.replace(b"Mesa ", b"MESA ", 1))
    change.after("another build of the driver (libdriver.so)", *options)


def test_another_vector_width_from_the_option(change):
    change.before(*on(driver("lavapipe") + ",LP_NATIVE_VECTOR_WIDTH=128"))
    change.after("another LP_NATIVE_VECTOR_WIDTH (128, then 256)",
                 *on(driver("lavapipe") + ",LP_NATIVE_VECTOR_WIDTH=256"))


def test_another_inherited_variable(change):
    change.before(*on("lavapipe"))
    change.after("another GALLIVM_PERF (not given, then nopt)", *on("lavapipe"),
                 env={"GALLIVM_PERF": "nopt"})


def test_another_option(change):
    change.before(*on("lavapipe"))
    change.after("another --timeout (60, then 90)", *on("lavapipe"), "--timeout", 90)


def test_another_list(change, spec):
    options = [*on("lavapipe"), "--flakes", spec("case.a\n", "flakes.txt")]
    change.before(*options)
    spec("case.b\n", "flakes.txt")
    change.after("other lists (flakes)", *options)


def test_what_bears_on_no_verdict_may_change(change, spec):
    options = [*on("lavapipe"), "--flakes", spec("case.a\ncase.b\n", "flakes.txt")]
    change.before(*options, env={"MESA_CI_TOKEN": "hush", "MESA_SHADER_CACHE_DISABLE": "true"})
    assert "hush" not in (change.whole / "results.jsonl").read_text()
    spec("# A comment.\ncase.b\r\ncase.a\n", "flakes.txt")
    later = change.run(change.path, *options, "--shard", "2/2", "-j1", "-v", status=0).output
    crosslane("report", change.shard, later, "-o", change.merged, status=0)
    crosslane("run", change.path, *options, "-j1", "-o", change.whole, "--resume", status=0)
