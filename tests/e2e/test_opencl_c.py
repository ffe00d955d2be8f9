"""Kernels that are written in OpenCL C: their arguments and their headers."""

import pytest
from conftest import crosslane, on

TOP = """\
values: {n: {type: uvec3, value: [7, 0, 0]}}
buffers: {r: {type: uint, expect: 7}}
"""

# Name: the kernel's arguments, and words of the message.
MISMATCHES = {
    "order": ("uint3 n, global uint *r", ['argument 0 is "uint3 n"', 'the buffer "r"']),
    "long_for_buffer": ("ulong r, uint3 n", ['argument 0 is "ulong r"', 'the buffer "r"']),
    "local_for_buffer": ("local uint *r, uint3 n", ['"local uint* r"', 'the buffer "r"']),
    "buffer_for_value": ("global uint *r, global uint *n", ['"uint* n"', 'the value "n"']),
    "value_size": ("global uint *r, uint2 n", ['"uint2 n"', 'the value "n" of 16 bytes']),
    "extra": ("global uint *r, uint3 n, local uint *scratch", ["takes 3", "give 2: r, n"]),
    "missing": ("global uint *r", ["takes 1 argument,", "give 2: r, n"]),
}


def native(*lines, top=""):
    return TOP + top + "opencl_c: |\n" + "".join(f"  {line}\n" for line in lines)


def storing(value):
    return f"kernel void k(global uint *r, uint3 n) {{ r[0] = {value}; }}"


@pytest.mark.parametrize("real", ["pocl", "oclgrind"])
def test_a_mismatch_of_arguments_is_the_specs_error(spec, run, real):
    for name, (arguments, _) in MISMATCHES.items():
        spec(native(f"kernel void k({arguments}) {{}}"), f"{name}.yaml")
    folder = spec(native("typedef uint3 Own;", storing("n.x").replace("uint3", "Own"))).parent
    found = {result["case"]: result for result in run(folder, *on(real), status=2).results}
    assert found["case"]["status"] == "pass"
    for name, (_, words) in MISMATCHES.items():
        assert found[name]["status"] == "error"
        assert all(word in found[name]["message"] for word in [f"{name}.yaml:3: ", *words])


def test_headers_are_found_beside_the_file_that_includes_them(spec, run):
    spec('#pragma once\n#include "four.h"\nuint three(void) { return 3; }', "my lib/three.h")
    spec('#ifndef FOUR\n#define FOUR 4\n#include "three.h"\n#endif\n', "my lib/four.h")
    spec("/* a comment */ not C", "unused.h")
    path = spec(native(
        "#if 0", '#include "absent.h"', '#include "my lib/three.h"', "#endif",
        "/*", '#include "unused.h"', "*/",
        '#include "my lib/three.h" // three', ' # include "my lib/three.h"',
        storing("three() + FOUR + (__LINE__ - 10)")))
    run(path, *on("pocl", "oclgrind"), cwd="/", status=0)
    for form in "c", "piglit":
        text = crosslane("export", "case", path, "--format", form, *on("pocl"), status=0).stdout
        assert "#define FOUR 4" in text and "not C" not in text


def test_results_depend_on_each_header(spec, run):
    spec("#define THREE 3\n", "three.h")
    searched = spec('#include "four.h"\n', "searched/outer.h").parent
    spec("#define FOUR 4\n", "searched/four.h")
    path = spec(native('#include "three.h"', "#include <outer.h>", storing("THREE + FOUR"),
                       top=f"build_options: -I {searched}\n"))
    result, = run(path, *on("pocl"), status=0).results
    assert sorted(name.split("/")[-1] for name in result["includes"]) == [
        "four.h", "outer.h", "three.h"]


def test_headers_that_multiply_are_refused(spec):
    for level in range(20):
        spec(f'#include "{level + 1}.h"\n' * 2, f"{level}.h")
    path = spec(native('#include "0.h"', storing(7)))
    assert "more than 1024 files" in crosslane("check", path, status=2).stderr
