"""Input beyond each limit of docs/limits.md is refused by name, within 1 GiB of memory."""

import resource

import pytest
from conftest import crosslane, on
from saved import save_run
from test_bad_specs import BUFFER, GOOD, KERNEL, buffer

MIB = 1 << 20


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


def capped(*arguments, status):
    return crosslane(*arguments, status=status, preexec_fn=cap_memory)


def listed(item, count):
    return "[" + ",".join([item] * count) + "]"


def rows(template, count):
    """In the template, {0} is the row's number and {1} the next."""
    return "".join(template.format(n, n + 1) + "\n" for n in range(count))


def axes(*lengths):
    return "matrix:\n" + "".join(f"  a{n}: {list(range(length))}\n"
                                 for n, length in enumerate(lengths))


def including(name):
    return BUFFER + f'kernel: |\n  #include "{name}"\n'


# Name: what makes the spec, or its text and other files by name; the line; and the message.
SPECS = {
    "file": (lambda: GOOD + "#" * 4 * MIB, None, "limit of 4 MiB"),
    "nesting": (lambda: "tags: " + "[" * MIB + "]" * MIB, 1, "32 deep"),
    "nesting_by_alias": (lambda: "tags:\n- &n0 [x]\n" + rows("- &n{1} [*n{0}]", 40), 32, "32 deep"),
    "nodes": (lambda: "tags: " + listed("x", 1000001), 1, "250000 YAML nodes"),
    "nodes_by_alias": (
        lambda: "tags:\n- &n0 [x]\n" + rows("- &n{1} " + listed("*n{0}", 9), 12), 8,
        "250000 YAML nodes"),
    "text_by_alias": (lambda: f"about: &a $${'x' * MIB}\ntags: {listed('*a', 1000)}\n" + GOOD, 2,
                      "16 MiB of text"),
    "combinations": (lambda: axes(*[2] * 70) + GOOD, 2, "1000000 combinations"),
    "matrix_values": (
        lambda: "matrix:\n" + rows("  a{0}: {{x: " + "$a{1}" * 9 + "}}", 20) + "  a20: [x]\n"
        "about: $a0\n" + GOOD, 21, "grow past 16 MiB"),
    "matrix_depth": (
        lambda: "matrix:\n" + rows("  a{0}: {{x: $a{1}}}", 40) + "  a40: [x]\nabout: $a0\n" + GOOD,
        33, "32 deep"),
    "listing_about": (lambda: axes(1000, 1000) + f"about: $a0 {'x' * MIB}\n" + GOOD, 2, "256 MiB"),
    "listing_names": (lambda: axes(1000, 1000) + f"  long: [{'x' * MIB}]\n" + GOOD, 2, "256 MiB"),
    "listing_exclude": (
        lambda: axes(1000, 1000) + f"exclude: {listed('false', 100000)}\n" + GOOD, 2, "256 MiB"),
    "buffers": (lambda: "buffers:\n" + rows("  a{0}: {{type: uint}}", 1025) + KERNEL, 2,
                "buffers has 1025 entries; the limit is 1024"),
    "steps": (lambda: f"steps: {listed('{}', 240000)}\n" + GOOD, 1, "limit is 1024"),
    "members": (lambda: "types:\n  S:\n" + rows("    m{0}: int", 60000) + GOOD, 3, "limit is 1024"),
    "type": (lambda: buffer("expect: 0", type="uint[65536][65536]"), 3, "65536 scalars"),
    "type_depth": (lambda: "types:\n  S0: {m: int}\n" + rows("  S{1}: {{m: S{0}}}", 40) + GOOD, 33,
                   "32 deep"),
    "case_by_values": (
        lambda: "values:\n" + rows("  v{0}: {{type: 'double[65536]', value: 0}}", 1000) + GOOD, 24,
        "case is too large"),
    "case_by_list": (lambda: buffer("count: 240000", "expect: " + listed("1", 240000)), 5,
                     "case is too large"),
    "case_by_table": (
        lambda: buffer("count: 240000", "expect: " + listed("1", 240000), type="double[65536]"), 5,
        "case is too large"),
    "case_by_array": (lambda: buffer("expect: j" + " + j" * 1000, type="uint[65536]"), 4,
                      "case is too large"),
    "held": (lambda: buffer("count: 1024", "expect: i + j", type="uint[16384]"), 5, "at once"),
    "launch": (lambda: "local: 65536\ngroups: 65536\n" + GOOD, 2, "32 bits"),
    "buffer_bytes": (lambda: buffer("count: 4000000000", "expect: 0"), 2, "2 GiB"),
    "expression_text": (lambda: buffer("expect: 0" + " + 0" * 20000), 4, "65536 bytes"),
    "expression_depth": (lambda: buffer("expect: " + "(" * 30000 + "0" + ")" * 30000), 4,
                         "200 deep"),
    "expression_size": (lambda: buffer("expect: int(" + "inverse(" * 150 + "mat4(i)"
                                       + " * inverse(mat4(i))" * 3000 + ")" * 150 + "[0].x)"), 4,
                        "over 1048576 scalar operations"),
    "work": (lambda: buffer("expect: sum(k, 0u, ~0u, k)"), 4, "too much work"),
    "nested_work": (lambda: buffer("expect: sum(m, 0, 99999, sum(k, 0, 99999, k))"), 4,
                    "too much work"),
    "work_at_the_end": (lambda: buffer("count: 400000000", "expect: sum(k, 0u, i / 1000u, k)"), 5,
                        "too much work"),
    "include_depth": (lambda: {"case.yaml": including("a"), "a": '#include "a"\n'}, 1, "32 deep"),
    "includes": (lambda: {"case.yaml": including("0"), "20": "", **{
        str(n): f'#include "{n + 1}"\n' * 9 for n in range(20)}}, None, "1024 includes"),
    "included_bytes": (
        lambda: {"case.yaml": including("a"), "a": '#include "b"\n' * 999, "b": " " * 3 * MIB}, 2,
        "larger than 4 MiB"),
    "included_lines": (lambda: {"case.yaml": including("a"), "a": '#include "a"' + "\n" * 3 * MIB},
                       4, "250000 lines"),
}


@pytest.mark.parametrize("name", SPECS)
def test_spec(tmp_path, name):
    make, line, cause = SPECS[name]
    files = make()
    for file, text in ({"case.yaml": files} if isinstance(files, str) else files).items():
        (tmp_path / file).write_text(text)
    message = capped("check", tmp_path / "case.yaml", status=2).stderr
    assert str(tmp_path) in message and cause in message
    assert line is None or f":{line}: " in message


@pytest.mark.parametrize("text, cause", [
    ("#" * 4 * MIB, "limit of 4 MiB"),
    ("[test]\nkernel_name: k\narg_in: 1024 int 1", "from 0 to 1023"),
    ("[test]\nkernel_name: k\narg_out: 0 buffer double16[4000000000] repeat 1", "2 GiB"),
    ("device_regex: ((a{999}){999}){999}", "too large"),
    ("device_regex: a" + "+" * 40, "too large"),
    ("device_regex: " + "(" * MIB, "too large"),
], ids=["file", "arguments", "buffer_bytes", "counted_regex", "repeated_regex", "nested_regex"])
def test_piglit_file(spec, text, cause):
    path = spec(f"/*!\n[config]\n{text}\n!*/\n", "case.cl")
    assert cause in capped("check", path, status=2).stderr


def test_lists(spec, tmp_path):
    lines = tmp_path / "lines.txt"
    lines.write_text("\n" * 60 * MIB)
    results = save_run(tmp_path / "run", {"vulkan-a-1": {"case": "pass"}})
    for arguments in (["run", spec(GOOD), *on("lavapipe"), "--skips", "/dev/zero"],
                      ["run", spec(GOOD), *on("lavapipe"), "--baseline", lines],
                      ["baseline", lines, results]):
        assert "at most 64 MiB and 1000000 lines" in capped(*arguments, status=2).stderr


def test_results():
    assert "/dev/zero:1: the line is longer" in capped("compare", "/dev/zero", status=2).stderr


def test_a_buffer_within_the_limit_that_memory_cannot_hold(spec):
    done = capped("check", spec(buffer("count: 400000000", "init: 0", "expect: 0")), status=2)
    assert "no memory for" in done.stderr


def test_the_largest_matrix_is_listed(spec):
    path = spec(axes(1000, 1000) + f"about: {'x' * MIB}\nexclude: {{a0: 0, a1: 0}}\n" + GOOD)
    names = capped("list", path, status=0).stdout.split()
    assert (len(names), names[0], names[-1]) == (999999, "case.0.1", "case.999.999")


def test_loops_within_the_limit_are_not_refused_for_elements_that_they_leave_out(spec):
    for lines in (["written: i < 9u", "expect: sum(k, 0u, i, k)"],
                  ['expect: "i < 9u ? sum(k, 0u, i, k) : 0u"']):
        capped("check", spec(buffer("count: 200000", *lines)), status=0)


def test_a_run_of_one_file_loads_no_other(spec, run):
    spec("", ".crosslane-suite")
    spec("not: [a spec", "broken.yaml")
    assert len(run(spec(GOOD), *on("lavapipe"), status=0).results) == 1
