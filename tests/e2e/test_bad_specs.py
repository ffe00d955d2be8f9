"""A bad spec is refused with its file, line and cause; one saved another way is not bad."""

import pytest
from conftest import crosslane, on
from saved import save_run

KERNEL = "kernel: |\n  void main() { a[0] = 0u; }\n"
BUFFER = "buffers:\n  a: {type: uint, expect: 0}\n"
GOOD = BUFFER + KERNEL


def buffer(*lines, type="uint"):
    """The lines start at line 4."""
    return f"buffers:\n  a:\n    type: {type}\n" + "".join(f"    {x}\n" for x in lines) + KERNEL


BAD = {
    "empty": ("", 1, "empty"),
    "list": ("- a\n", 1, "expected a map"),
    "two_documents": (GOOD + "---\n" + GOOD, 5, "second document"),
    "tab": ("buffers:\n\ta: {type: uint}\n", 2, "not tabs"),
    "tab_in_kernel": (BUFFER + "kernel: |\n  void main() {\n\ta[0] = 0u;\n  }\n", 5, "not tabs"),
    "tab_after_dash": ("tags:\n  -\tx\n" + GOOD, 2, "not tabs"),
    "colon_in_text": ("about: Note: this.\n" + GOOD, 1, "has a colon in quotes"),
    "no_break_space": ("about:\u00a0Pasted.\n" + GOOD, 1, "no-break space"),
    "markdown_fence": ("```yaml\n" + GOOD + "```\n", 1, "fence"),
    "repeated_key": ("local: 1\nlocal: 2\n" + GOOD, 2, "already stands on line 1"),
    "repeated_buffer": (BUFFER + "  a: {type: int}\n" + KERNEL, 3, "remove or rename one"),
    "repeated_by_matrix": (
        "matrix: {n: [a]}\n" + BUFFER + "  $n: {type: int}\n" + KERNEL, 4, "rename one"),
    "misspelt_key": (buffer("expcet: 0"), 4, 'did you mean "expect"'),
    "misspelt_value": ("launch: qeued\n" + GOOD, 1, 'did you mean "queued"'),
    "tag": (buffer("expect: 0", "written: !false"), 5, "in quotes"),
    "ternary": (buffer("expect: i > 0u ? 1u : 0u"), 4, "in quotes"),
    "ternary_in_list": ("requires:\n  - true ? true : false\n" + GOOD, 2, "in quotes"),
    "ternary_in_braces": (GOOD.replace("expect: 0", "expect: i > 0u ? 1u : 0u"), 2, "in quotes"),
    "ternary_over_lines": (buffer("expect: i > 0u", "  ? 1u", "  : 0u"), 6, "in quotes"),
    "ternary_in_exclude": ("matrix: {n: [1]}\nexclude:\n  - $n > 1 ? true : false\n" + GOOD, 3,
                           "in quotes"),
    "ternary_in_matrix": ("matrix:\n  n:\n    x:\n      true ? 1 : 2\n" + GOOD, 4, "in quotes"),
    "split_call": ("buffers:\n  a: {type: uint, expect: max(0u, i)}\n" + KERNEL, 2, "in quotes"),
    "no_kernel": (BUFFER, 1, '"kernel" is missing'),
    "no_type": ("buffers:\n  a: {expect: 0}\n" + KERNEL, 2, '"type" is missing'),
    "unknown_type": (buffer("expect: 0", type="uint8"), 3, 'unknown type "uint8"'),
    **{f"named_{name}": (GOOD.replace("a:", name + ":").replace("a[", name + "["), 2,
                         "choose another name") for name in ("out", "input")},
    "taken_name": ("values:\n  a: {type: int, value: 1}\n" + GOOD, 4, "is taken"),
    "no_expectation": (buffer("init: 0"), 2, "checks nothing"),
    "all_ignored": (buffer("expect: 0", "ignore: true"), 2, "checks nothing"),
    "none_written": (buffer("expect: 0", "written: false"), 2, "checks nothing"),
    "satisfies_without_final": (buffer("init: 0", "satisfies: a[i] < 9u"), 5, "must read final(a)"),
    "satisfies_of_another": (
        "buffers:\n  a: {type: uint, expect: 0}\n  b:\n    type: uint\n"
        "    satisfies: final(a)[i] == 0u\n" + KERNEL, 5, "must read final(b)"),
    "expects_itself": (buffer("expect: final(a)[i]"), 4, "cannot fail"),
    "vector_expects_itself": (
        buffer("expect: uvec2(final(a)[i].x, final(a)[i][1])", type="uvec2"), 4, "cannot fail"),
    "member_expects_itself": (
        "types: {P: {x: uint, y: uint}}\n"
        + buffer("expect:", "  x: 0", "  y: final(a)[i].y", type="P"), 7, "cannot fail"),
    "robustness": ("extensions: [VK_EXT_robustness2]\n" + GOOD, 1, "does not enable"),
    "idle_key": (buffer("written: true"), 4, 'needs "expect"'),
    "short_list": ("local: 4\n" + buffer("expect: [1, 2, 3]"), 5, "count of a is 4"),
    "literal_too_large": (buffer("expect: [256]", type="uint8_t"), 4, "256"),
    "float_as_integer": (buffer("expect: 1.5"), 4, "float"),
    "not_a_condition": (buffer("expect: 0", "written: i"), 5, "expected a condition"),
    "ids_without_owner": (buffer("count: 2", "expect: gl_WorkGroupID.x"), 5, "equals invocations"),
    "division_by_zero": (buffer("expect: 1u / i"), 4, "undefined at element 0"),
    "undefined_init": (buffer("init: 1u / i", "expect: 0"), 4, "undefined"),
    "needs_rounding": (buffer("expect: 1.0 / 3.0", type="float"), 4, "tolerance"),
    "tolerance_unmeetable": (
        buffer("expect: 1.0 / 3.0", "tolerance: {ulp: 0}", type="float"), 4, "no float lies"),
    "tolerance_infinite": (
        buffer("expect: 1.0", "tolerance: {absolute: inf}", type="float"), 5, "finite"),
    "assumes_wide_subgroups": (
        "local: 64\n" + buffer("expect: subgroupShuffle(i, 3u)"), 5, "subgroup of size 1"),
    "range_outside": (buffer("expect: 0", "range: {first: 1}"), 5, "do not fit"),
    "zero_local": ("local: 0\n" + GOOD, 1, "must be from 1"),
    "four_axes": ("local: [1, 1, 1, 1]\n" + GOOD, 1, "one to three"),
    "typo_in_kernel": (BUFFER + "kernel: |\n  void main() {\n\n    b[0] = 0u;\n  }\n", 6, "'b'"),
    "typo_after_substitution": (
        'matrix:\n  body: {two: "a[0] = 1u;\\na[0] = 0u;"}\n' + BUFFER
        + "kernel: |\n  void main() {\n    $body\n    b = 1;\n  }\n", 8, "'b'"),
    "missing_include": (BUFFER + 'kernel: |\n  #include "gone.glsl"\n', 4, "gone.glsl"),
    "own_block": (
        BUFFER + "kernel: |\n  layout(binding = 3) buffer B { uint b[]; };\n"
        "  void main() { a[0] = b[0]; }\n", 3, "none of those"),
    "wide_find_lsb": (GOOD.replace("0u", "uint(findLSB(uint64_t(a[0])))"), 3, "32-bit operands"),
    "bad_assembly": (BUFFER + "spirv: |\n  OpCapability Shader\n  OpNonsense\n", 5, "assemble"),
    "unknown_builtin": ("builtin: nothing\n", 1, "no backend"),
    "unknown_matrix_value": ("matrix: {size: [1]}\nlocal: $sise\n" + GOOD, 2, '"size"'),
    "bad_label": ("matrix:\n  size: [1 + 1]\n" + GOOD, 2, "a label"),
    "same_label": ("matrix:\n  size: [1, 1]\n" + GOOD, 2, "two cases"),
    "all_excluded": ("matrix: {n: [1]}\nexclude: $n > 0\n" + GOOD, 2, "every case"),
    "misspelt_label": ("matrix: {n: [one, other]}\nexclude: [{n: one}, {n: ohter}]\n" + GOOD, 2,
                       'did you mean "other"'),
    "circular_matrix": ("matrix:\n  a: {x: $b}\n  b: {y: $a}\nlocal: $a\n" + GOOD, 3, "itself"),
}


@pytest.mark.parametrize("name", BAD)
def test_is_refused_with_line_and_cause(spec, name):
    text, line, cause = BAD[name]
    path = spec(text)
    done = crosslane("check", path, status=2)
    assert f"{path}:{line}: " in done.stderr
    assert cause in done.stderr


def test_the_spec_that_they_vary_is_good(spec):
    crosslane("check", spec(GOOD), status=0)


def test_an_error_in_an_include_names_that_file(spec):
    included = spec("// one\nuint f() { return g(); }\n", "helper.glsl")
    path = spec(BUFFER + 'kernel: |\n  #include "helper.glsl"\n  void main() { a[0] = f(); }\n')
    assert f"{included}:2: " in crosslane("check", path, status=2).stderr


@pytest.mark.parametrize("encoding", ["utf-16", "latin-1"])
def test_another_encoding_is_named(spec, encoding):
    path = spec("")
    path.write_bytes(("about: café\n" + GOOD).encode(encoding))
    assert f"{path}:1: this is not UTF-8" in crosslane("check", path, status=2).stderr


def test_an_undefined_expectation_is_never_the_drivers_failure(spec, run):
    done = run(spec(BAD["division_by_zero"][0]), *on("lavapipe"), status=2)
    assert [result["status"] for result in done.results] == ["error"]


@pytest.fixture(params=["\r\n", "  \r\n", " \t\n"], ids=["crlf", "crlf_and_blanks", "blanks"])
def save(spec, request):
    """Writes a file with a BOM and odd ends of lines, below a folder with a space and an accent."""
    def write(text, name):
        path = spec("", f"mes tests é/{name}")
        path.write_bytes(("\ufeff" + text).replace("\n", request.param).encode())
        return path
    return write


def test_a_spec_and_its_lists_work_as_editors_save_them(save, run):
    save("uint seven() { return 7u; }\n", "aide é.glsl")
    path = save("\nmatrix: {wanted: [7, 8, 9]}\nbuffers:\n\n  a: {type: uint, expect: $wanted}\n"
                'kernel: |\n\n  #include "aide é.glsl"\n\n  void main() { a[0] = seven(); }\n',
                "déjà vu.yaml")
    done = run(path.parents[1], *on("lavapipe"), "--no-retry",
               "--baseline", save("mes_tests_e.deja_vu.8,Fail\n\n# why\n", "échecs connus.txt"),
               "--skips", save("vu.9$\n\n", "à sauter.txt"), status=0)
    assert {result["case"]: result["status"] for result in done.results} == {
        "mes_tests_e.deja_vu.7": "pass", "mes_tests_e.deja_vu.8": "fail",
        "mes_tests_e.deja_vu.9": "skip"}


def test_piglit_files_work_as_editors_save_them(save, run):
    kernel = "kernel void put(global int *out) {\nout[0] = 1;\nout[1] = 2;\n}\n"
    tests = ("\n[test]\nname: right\nkernel_name: put\narg_out: 0 buffer int[2] 1 \\\n 2\n"
             "\n[test]\nname: wrong\nkernel_name: put\narg_out: 0 buffer int[2] 1 3\n")
    save(f"/*!\n[config]\n{tests}!*/\n{kernel}", "un é.cl")
    save(kernel, "noyau é.inc")
    path = save(f"[config]\nprogram_source_file: noyau é.inc\n{tests}", "deux é.program_test")
    done = run(path.parent, *on("pocl"), "--no-retry", "--jobs", 1, status=1)
    assert {result["case"]: result["status"] for result in done.results} == {
        "un_e.right": "pass", "un_e.wrong": "fail", "deux_e.right": "pass", "deux_e.wrong": "fail"}


def test_an_extension_in_capitals_is_not_passed_over(spec):
    spec("/*!\n[config]\n!*/\n", "ONE.CL")
    folder = spec(GOOD, "TWO.YAML").parent
    assert crosslane("list", folder, status=0).stdout.split() == ["ONE", "TWO"]


@pytest.mark.parametrize("content, cause", [
    (b"# why\rcase,Fail\r", "ends in CR alone"), ("case,Fail\n".encode("utf-16"), "not UTF-8")])
def test_a_baseline_that_would_be_misread_is_refused(tmp_path, content, cause):
    path = tmp_path / "fails.txt"
    path.write_bytes(content)
    results = save_run(tmp_path / "results", {"vulkan-a-1": {"case": "fail"}})
    assert cause in crosslane("baseline", path, results, status=2).stderr
    assert path.read_bytes() == content


def test_names_do_not_depend_on_how_a_suite_is_reached(spec):
    root = spec("", ".crosslane-suite").parent
    path = spec("matrix: {n: [2, 1], m: {b: 0, a: 0}}\nexclude: {n: 1, m: b}\n" + GOOD, "x/y.yaml")
    ways = [([root], "/"), ([path], "/"), (["."], path.parent), ([root, path], "/")]
    for arguments, folder in ways:
        done = crosslane("list", *arguments, cwd=folder, status=0)
        assert done.stdout.split() == ["x.y.2.b", "x.y.2.a", "x.y.1.a"]


def test_what_requires_rules_out_is_no_error(spec):
    for condition in "", " && device.opencl":
        path = spec(f"requires: device.subgroup_size != 0u{condition}\n"
                    "local: device.subgroup_size\n" + GOOD)
        crosslane("check", path, status=0)
        crosslane("show", "case", path, status=0)
    crosslane("check", spec("requires: device.vulkan\nlocal: uint(device.vulkan)\n" + GOOD),
              status=0)
    typo = spec("requires: device.max_group_size == 3u\n" + GOOD.replace("0u", "nought"))
    assert "nought" in crosslane("check", typo, status=2).stderr


@pytest.mark.parametrize("content, cause", [
    (b"/* !\n[config]\n!*/\n", "test.cl:2: this [config] is not in a comment"),
    (b"/*\r\n  [config] # keys\r\n*/\r\n", "test.cl:2: this [config] is not in a comment"),
    ("/*!\n[config]\n!*/\n".encode("utf-16"), "test.cl:1: this is not UTF-8"),
    ("/*!\n[config]\n!*/\n".encode("utf-32-be"), "test.cl:1: this is not UTF-8")])
def test_a_damaged_piglit_test_in_a_folder_is_named(spec, content, cause):
    folder = spec("int table[config];\n", "no_test.cl").parent
    (folder / "test.cl").write_bytes(content)
    said = crosslane("check", folder, status=2).stderr
    assert cause in said and "no_test" not in said
