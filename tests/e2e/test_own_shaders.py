"""A user's shader file runs as it is, and every mismatch with its spec names both sides."""

import os
import re
import shlex
import shutil
import struct
import subprocess

import pytest
from conftest import BUILD, ROOT, crosslane, on

OWN = ROOT / "tests/e2e/own"
EVERY_KIND = ["lavapipe26", "intel", "reference"]


@pytest.fixture
def beside(spec):
    """As `spec`, in a folder that has the shaders of tests/e2e/own."""
    shutil.copytree(OWN, spec("").parent, dirs_exist_ok=True)
    return spec


def changed(beside, name, *edits):
    """A spec of that folder, with each text of `edits` replaced by the next."""
    text = (OWN / f"{name}.yaml").read_text()
    for old, new in zip(edits[::2], edits[1::2]):
        assert old in text
        text = text.replace(old, new)
    return beside(text)


def assemble(folder, text=None):
    path = folder / "entries.spv"
    subprocess.run(["spirv-as", "--target-env", "spv1.6", "-", "-o", path], check=True, text=True,
                   input=text or (OWN / "entries.spvasm").read_text())
    return path


@pytest.mark.parametrize("name", EVERY_KIND)
def test_every_kind_of_interface(run, name):
    results = {result["case"]: result for result in run(OWN, *on(name), "--validate").results}
    others = {case: result["status"] for case, result in results.items()
              if result["status"] != "pass"}
    assert len(results) == 10 and others == ({} if name == "intel" else {"reverse": "skip"})
    assert ("split into 2 launches" in results["wide"]["message"]) == (name == "lavapipe26")


def test_a_binary_module(beside, run):
    path = changed(beside, "entries", "entries.spvasm", "entries.spv")
    assemble(path.parent)
    assert "3 passed" in run(path, *on(*EVERY_KIND), "--validate", status=0).stdout


def test_the_version_in_a_comment_is_not_the_shaders():
    assert "#version 450\n" in crosslane("show", "rows.int.stated", OWN, status=0).stdout


FAULTY = {
    "comp": """
        #version 450
        layout(local_size_x = 8) in;
        layout(set = 1, binding = 2) buffer Input { uint given[]; };
        layout(binding = 5) buffer Output { uint made[]; };
        void main() { uint i = gl_GlobalInvocationID.x; BODY }
        """,
    "cl": """
        kernel void faulty(global uint *made, global uint *given)
        { uint i = get_global_id(0); BODY }
        """,
}


@pytest.mark.parametrize("suffix, name", [("comp", "lavapipe26"), ("comp", "intel"),
                                          ("cl", "intel")])
@pytest.mark.parametrize("body, told", [
    ("made[i] = given[i]; made[8] = 0u;", "guard band"),
    ("if (i != 5u) made[i] = given[i];", "poison: never written"),
    ("made[i] = given[i]++;", "given: 8 of 8 elements"),
])
def test_stray_and_lost_stores_are_seen(spec, run, suffix, name, body, told):
    spec(FAULTY[suffix].replace("BODY", body), f"faulty.{suffix}")
    path = spec(f"shader: faulty.{suffix}\nlocal: 8\n"
                "buffers: {given: {init: i}, made: {expect: i}}")
    assert told in run(path, *on(name), "--no-retry", status=1).stdout


@pytest.mark.parametrize("name, old, new, told", [
    ("lanes", "groups: 2", "local: 16", "16 x 1 x 1 here, and 32 x 1 x 1 in"),
    ("lanes", "ranks: {", "rank: {", 'the name "rank"; \\S+ has "ranks" \\(set 0, binding 0\\)'),
    ("lanes", "ranks: {", "ranks: {binding: 7, ", 'set 0, binding 7, where "ranks" is'),
    ("lanes", "ranks: {", "ranks: {set: 0, ", '"set" needs "binding"'),
    ("lanes", "ranks: {", "ranks: {type: int, ", '"ranks" is int in std430 here, and .* uint'),
    ("lanes", "ranks: {", "ranks: {layout: std140, ", "uint in std140 here, and .* in std430"),
    ("lanes", "ranks: {", "ranks: {qualifiers: [coherent], ", "would have no effect"),
    ("lanes", "ranks: {", "idle: {expect: 0}\n  x: {binding: 0}\n  ranks: {", "takes 1 buffer,"),
    ("lanes", "values: {step: 3}", "", 'needs "step" \\(byte 0\\), which "values" does not give'),
    ("lanes", "step: 3", "step: 3, stop: 1", 'no value "stop"; \\S+ has "step"'),
    ("lanes", "step: 3", "step: 3, 0: 4", '"step" \\(byte 0\\) is given twice'),
    ("lanes", "step: 3", "step: {type: float, value: 3}", '"step" is float here, and uint in'),
    ("lanes", "groups: 2", "entry: other", 'no compute entry point "other"; it has: main'),
    ("lanes", "groups: 2", "kernel: void main() {}", "choose one"),
    ("lanes", "lanes.comp", "gone.comp", "gone.comp: No such file"),
    ("lanes", "lanes.comp", "lanes.hlsl", "must end with .comp or .glsl"),
    ("rows", "SQUARE: true", "CUBE: true", '"CUBE"; \\S+ has .*SQUARE \\(id 1\\)'),
    ("rows", "SQUARE: true", "SQUARE: true, 1: false", "id 1 of \\S+ is given twice"),
    ("rows", "0: 8", "0: 0", "the local size of \\S+ is 0 x 1 x 1"),
    ("rows", "include_dirs: include", "include_dirs: gone", "gone is no folder"),
    ("rows", "  Source: {", "  #", 'needs "source" \\(set 0, binding 0\\), which "buffers"'),
    ("blocks", "pairs: {", "pairs: {count: 3, ", '"pairs" has 48 bytes, and .* needs 64'),
    ("blocks", "settings: {", "settings: {kind: storage, ", "is a storage buffer, and .* is not"),
    ("steps", "{before: ping", "{befor: ping", 'has no buffer "befor"; it has "before"'),
    ("steps", "{before: ping", "{before: pang", '"pang"'),
    ("entries", "- entry: fill", "- {}", 'give "entry": one of fill, copy'),
    ("entries", "constants:", "defines: {A: 1}\nconstants:", "is compiled already"),
    ("reverse", "entry: reverse", "", 'give "entry": one of other, reverse'),
    ("reverse", "staged: {}", "staged: {init: 0}", 'is local memory, which takes no "init"'),
    ("reverse", "  staged: {}\n", "", 'needs "staged" \\(argument 1\\)'),
    ("reverse", "out: {", "out: {type: double, ", '"out" is double in opencl here, and .* float'),
    ("reverse", "entry:", "local: 4\nentry:", "4 x 1 x 1 here, and 8 x 1 x 1 in"),
])
def test_a_mismatch_names_both_sides(beside, name, old, new, told):
    said = crosslane("check", changed(beside, name, old, new), status=2).stderr
    assert re.search(r"case\.yaml:\d+: .*" + told, said)


def test_a_compilers_error_is_in_the_users_file(beside):
    path = changed(beside, "rows")
    beside("\n// Two lines.\nfloat term(float value) { return valeu; }", "include/term.glsl")
    assert re.search(r"include/term\.glsl:2: .*valeu", crosslane("check", path, status=2).stderr)


def test_the_driver_has_the_last_word_on_arguments(spec, run):
    spec("""
        #ifdef __ENDIAN_LITTLE__
        kernel void fill(global uint *second, global uint *first) { *first = 1; *second = 2; }
        #else
        kernel void fill(global uint *first, global uint *second) { *first = 1; *second = 2; }
        #endif
        """, "fill.cl")
    text = "shader: fill.cl\nbuffers: {first: {expect: 1}, second: {expect: 2}}\n"
    assert "otherwise than the driver" in run(spec(text), *on("intel"), status=2).stdout
    run(spec(text + "defines: {__ENDIAN_LITTLE__: 1}"), *on("intel"), status=0)


@pytest.mark.parametrize("name", ["rows.comp", "entries.spv", "entries.spvasm"])
def test_running_a_shader_points_to_new(beside, name):
    folder = beside("").parent
    assemble(folder)
    assert f"crosslane new '{name}'" in crosslane("run", name, cwd=folder, status=2).stderr


@pytest.mark.parametrize("arguments", [
    ["caf\udce9.comp"], ["blocks.comp", "-D", "X=caf\udce9"], ["blocks.comp", "-I", "caf\udce9"],
    ["blocks.comp", "--entry", "caf\udce9"],
])
def test_new_refuses_a_word_that_a_spec_cannot_hold(arguments):
    done = crosslane("new", *arguments, cwd=OWN, status=2)
    assert 'caf\\351' in done.stderr and "is not UTF-8 text" in done.stderr and not done.stdout


def with_word(module, old, new):
    words = [word for (word,) in struct.iter_unpack("<I", module)]
    words[words.index(old)] = new
    return struct.pack(f"<{len(words)}I", *words)


@pytest.mark.parametrize("old, new, is_too_old", [
    (0x10600, 0x10700, True),  # the version
    (0x100fd, 0x1fff0, True),  # OpReturn
    (1, 0xfff0, True),  # the capability Shader
    (0x07230203, 0x03022307, False),
    (0x100fd, 0x10000, False),
])
def test_a_module_from_a_later_day_is_told_from_a_broken_one(beside, old, new, is_too_old):
    path = changed(beside, "entries", "entries.spvasm", "entries.spv")
    module = assemble(path.parent)
    module.write_bytes(with_word(module.read_bytes(), old, new))
    said = crosslane("check", path, status=2).stderr
    assert "entries.spv" in said and ("is too old for it" in said) == is_too_old


@pytest.mark.parametrize("arguments", [
    "rows.comp -DELEMENT=float -I include", "blocks.comp", "lanes.comp", "step.comp -D FACTOR",
    "entries.spvasm --entry copy", "../bindings/array.comp", "../bindings/row_major.comp",
])
def test_a_new_spec_passes(spec, run, arguments):
    text = crosslane("new", *arguments.split(), cwd=OWN, status=0).stdout
    crosslane("check", spec(text), status=0)
    seeds = re.findall(r"(?:random|uniform)\((\d+)", text)
    assert len(seeds) == len(set(seeds))
    if "array" not in arguments:
        assert "reference: true" in text
        assert "2 passed" in run(spec(text), *on("lavapipe26", "intel"), status=0).stdout


def test_a_new_spec_for_opencl_c_compares_its_output(spec, run):
    text = crosslane("new", OWN / "reverse.cl", "-DWIDTH=4", "-I", OWN / "include", "--entry",
                     "reverse", status=0).stdout
    assert re.search(r"  out:.*\n(    .*\n)*    compare: true", text)
    assert text.count("compare: true") == 1
    assert "2 passed" in run(spec(text), *on("intel", "pocl7"), status=0).stdout


def test_a_new_spec_has_the_local_size_that_the_shader_is_written_for(spec):
    path = spec("""
        #version 450
        layout(constant_id = 0) const uint WIDTH = 16;
        layout(constant_id = 1) const float GAIN = -0.1;
        layout(constant_id = 2) const int SHIFT = -3;
        layout(local_size_x_id = 0) in;
        layout(binding = 0) buffer Output { float made[WIDTH]; };
        void main() { made[gl_LocalInvocationIndex] = GAIN * float(SHIFT); }
        """, "sized.comp")
    text = crosslane("new", path, status=0).stdout
    assert "A group is 16 x 1 x 1" in text
    crosslane("check", spec(text + "local: 16\n"), status=0)


@pytest.mark.parametrize("text, told", [
    ("layout(binding = 0, r32f) uniform image2D picture;\n"
     "void main() { imageStore(picture, ivec2(0), vec4(0)); }", "uses images or samplers"),
    ("void main() {}", "writes to no buffer"),
    ("void main() { ELEMENT x; }", "give each as -D NAME=VALUE"),
])
def test_new_says_why_it_has_no_spec(spec, text, told):
    assert told in crosslane("new", spec(f"#version 450\n{text}", "a.comp"), status=2).stderr


ASSUMES_32 = """
    #version 450
    #extension GL_KHR_shader_subgroup_arithmetic : require
    layout(local_size_x = 32) in;
    layout(binding = 0) buffer Output { uint total[]; };
    void main() { total[gl_LocalInvocationIndex] = subgroupAdd(1u); }
    """


@pytest.mark.parametrize("name, size, status", [
    ("intel", 32, "pass"), ("intel", 16, "fail"), ("lavapipe26", 8, "fail"),
    ("lavapipe26", 32, "skip"), ("reference", 32, "pass"), ("reference", 4, "fail"),
])
def test_a_required_size_shows_a_shader_that_assumes_32(spec, run, name, size, status):
    spec(ASSUMES_32, "sum.comp")
    done = run(spec("shader: sum.comp\nbuffers: {total: {expect: 32}}"), *on(name),
               "--subgroup-size", size, "--no-retry")
    assert [result["status"] for result in done.results] == [status]
    if status == "fail":
        assert re.search(rf"got +{size}\b", done.stdout) and "not the driver" in done.stdout
        assert f"--subgroup-size {size}" in done.stdout


def test_a_specs_own_subgroup_size_comes_first(spec, run):
    spec(ASSUMES_32, "sum.comp")
    path = spec("shader: sum.comp\nsubgroup_size: 32\nbuffers: {total: {expect: 32}}")
    run(path, *on("intel"), "--subgroup-size", 8, status=0)
    assert "power of two" in run(path, "--subgroup-size", 24, status=2).stderr


TWO_FOLDERS = """
    shader: tag.comp
    include_dirs: one
    buffers: {tags: {count: 1, init: 0, expect: 121}}
    steps: [{}, {include_dirs: [two]}, {}]
    """


@pytest.mark.parametrize("case", ["rows.int.reference", "reverse", "steps", "entries", "tags"])
def test_an_exported_spec_needs_no_other_file(beside, run, tmp_path, case):
    beside("#define TAG 1u /* One. */", "one/tag.glsl")
    beside("#define TAG 2u", "two/tag.glsl")
    beside("""
        #version 450
        /*
        #include "tag.glsl"
        */
        #include <tag.glsl>
        layout(binding = 0) buffer Output { uint tags[]; };
        void main() { tags[0] = tags[0] * 10u + TAG; }
        """, "tag.comp")
    folder = beside(TWO_FOLDERS, "tags.yaml").parent
    (folder / "case.yaml").unlink()
    text = crosslane("export", case, folder, "--format", "spec", status=0).stdout
    shutil.rmtree(folder)
    (tmp_path / "alone.yaml").write_text(text)
    assert "1 passed" in run(tmp_path / "alone.yaml", *on("intel"), status=0).stdout


@pytest.mark.loads_driver
def test_the_guides_commands(tmp_path):
    """A block after "Save this as `NAME`" is a file. One of commands has their output after it."""
    page = (ROOT / "docs/own-shaders.md").read_text()
    blocks = re.findall(r"(?:Save this as `(\S+)`:\n\n)?```(.*)\n((?s:.*?))```", page)
    environment = {**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"}
    said, commands = "", 0
    for name, kind, text in blocks:
        if name:
            (tmp_path / name).write_text(text)
        elif kind == "text":
            assert [line for line in text.splitlines() if line.strip() not in said] == [], said
        else:
            assert kind.split()[0] == "sh"
            for line in text.splitlines():
                if " run " in line and "--driver" not in line:
                    line += " " + shlex.join(on("lavapipe26", "intel"))
                done = subprocess.run(line, shell=True, cwd=tmp_path, env=environment,
                                      capture_output=True, text=True, timeout=120)
                said = done.stdout + done.stderr
                assert done.returncode == {"sh": 0, "sh fails": 1, "sh invalid": 2}[kind], said
                commands += 1
    assert commands > 5
