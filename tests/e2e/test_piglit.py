"""piglit's program tests: the format, the verdicts, and standing in for cl-program-tester."""

import bz2
import json
import os
import re
import subprocess
import sysconfig
from pathlib import Path

import pytest
from conftest import BINARY, ROOT, crosslane, on

PIGLIT = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH"), "piglit")

KERNELS = """
kernel void copy(global uchar *out, global const uchar *in, int size) {
    for (int n = 0; n < size; n++) out[n] = in[n];
}
kernel void put(global float *out, float value) { out[get_global_id(0)] = value; }
kernel void launch(global uint *out) {
    out[0] = get_work_dim();
    out[1] = get_global_offset(0) * 10 + get_global_offset(1);
    out[2] = get_global_size(0) * 10 + get_global_size(1);
}
kernel void mixed(char3 small, global long *out, global int *null, local long *shared,
                  int16 wide, global int *scratch) {
    shared[3] = wide.sf + small.z;
    out[0] += shared[3];
    out[1] = null == 0;
    scratch[0] = 1;
}
"""


def put(value, expected, more=""):
    return f"kernel_name: put\narg_in: 1 float {value}\narg_out: 0 buffer {expected}\n{more}"


def copy(given, expected, size):
    return (f"kernel_name: copy\narg_in: 1 buffer {given}\narg_in: 2 int {size}\n"
            f"arg_out: 0 buffer {expected}")


# Name: the section, its status, and part of its message.
VERDICTS = {
    "exact": (put("0x10", "float[1] 1.6e1"), "pass", ""),
    "hexfloat": (put("0x1.8p1", "float[1] 3"), "pass", ""),
    "wrong": (put(1, "float[1] 2"), "fail", "arg0: 1 of 1 elements differ"),
    "nan": (put("-nan", "float[1] NaN"), "pass", ""),
    "not_nan": (put(12345, "float[1] nan"), "fail", "differ"),
    "unwanted_nan": (put("nan", "float[1] 1 tolerance 100 ulp"), "fail", "differ"),
    "inf": (put("-inf", "float[1] -INFINITY"), "pass", ""),
    "not_inf": (put(12345, "float[1] inf tolerance 4 ulp"), "fail", "differ"),
    "other_inf": (put("-inf", "float[1] inf"), "fail", "differ"),
    "near": (put(1.0009, "float[1] 1.0 tolerance 0.001"), "pass", ""),
    "far": (put(1.0011, "float[1] 1.0 tolerance 0.001"), "fail", "differ"),
    "two_ulp": (put("0x1.000004p0", "float[1] 1 tolerance 2 ulp"), "pass", ""),
    "three_ulp": (put("0x1.000006p0", "float[1] 1 tolerance 2 ulp"), "fail", "differ"),
    "anything": (put("nan", "float[1] 1 tolerance 16777216 ulp"), "pass", ""),
    "anything_unwritten": (put(1, "float[2] 1 1 tolerance 16777216 ulp"), "fail", "never written"),
    "unwritten_zero": (put(0, "float[2] 0 0"), "fail", "1 of 2 elements differ"),
    "overrun": (put(1, "float[2] 1 1", "global_size: 4 0 0"), "fail", "at least 4"),
    "must_fail": (put(1, "float[1] 2", "expect_test_fail: true"), "pass", ""),
    "did_not_fail": (put(1, "float[1] 1", "expect_test_fail: 1"), "fail", "expected to fail"),
    "failed_otherwise": (put(1, "float[1] 2", "expect_test_fail: true\nglobal_size: 2 0 0"),
                         "fail", "guard band"),
    "no_output": ("kernel_name: put\narg_in: 0 buffer float[1] random\narg_in: 1 float 1",
                  "pass", "no arg_out"),
    "no_output_overrun": ("kernel_name: put\nglobal_size: 2 0 0\narg_in: 0 buffer float[1] 0\n"
                          "arg_in: 1 float 1", "fail", "guard band"),
    "three_take_four": (copy("char3[2] 1 2 3 4 5 0xff", "char[7] 1 2 3 0 4 5 -1", 7), "pass", ""),
    "fourth_is_free": (copy("int4[1] 1 2 3 4", "int3[1] 1 2 3", 16), "pass", ""),
    "wide": (copy("short[32] repeat 1 2 3", "short16[2] repeat 1 2 3", 64), "pass", ""),
    "wide_wrong": (copy("double8[1] 0 0 0 0 0 0 0 1", "double8[1] repeat 0", 64), "fail", "differ"),
    "half": (copy("half2[1] 0.3 -0x1p-24", "ushort[2] 0x34cc 0x8001", 4), "pass", ""),
    "integer_near": (copy("ulong[1] 0xffffffffffffffff",
                          "ulong[1] 18446744073709551613 tolerance 2", 8), "pass", ""),
    "integer_far": (copy("int[1] -2", "int[1] 1 tolerance 2", 4), "fail", "differ"),
    "in_and_out": (put(0, "uchar4[3] 0 0 0 0 \\ # continued\n 2 1 0 0  2 1 0 0",
                       "arg_in: 0 buffer int[3] repeat 0x102"), "pass", ""),
    "dimensions": ("kernel_name: launch\ndimensions: 3\narg_out: 0 buffer uint[3] 3 0 11",
                   "pass", ""),
    "offset": ("kernel_name: launch\ndimensions: 2\nglobal_size: 4 2 9\nlocal_size: 2 2 0\n"
               "global_offset: 3 5 0\narg_out: 0 buffer uint[3] 2 35 42", "pass", ""),
    "free_local": ("kernel_name: launch\nglobal_size: 6 0 0\nlocal_size: NULL\n"
                   "arg_out: 0 buffer uint[3] 1 0 61", "pass", ""),
    "large_group": (put(1, "float[1] 1", "local_size: 1000000 0 0"), "skip", "limit"),
    "order": ("kernel_name: mixed\narg_out: 1 buffer long[2] 1018 1\narg_in: 0 char3 1 2 3\n"
              "arg_in: 1 buffer long[2] 1000 7\narg_in: 2 buffer int[5] NULL\n"
              "arg_in: 3 buffer long[4] NULL\narg_in: 5 buffer int[1] 0\n"
              "arg_in: 4 int16 " + " ".join(map(str, range(16))), "pass", ""),
    "no_such_kernel": ("kernel_name: absent", "fail", "CL_INVALID_KERNEL_NAME"),
    "image": ("kernel_name: put\narg_in: 0 image float4 0 0 0 0 image_type 2d", "skip", "images"),
}


def source(configuration, kernels=KERNELS):
    return f"/*!\n[config]\n{configuration}\n!*/\n{kernels}"


def sections(*names):
    return "\n".join(f"[test]\nname: {name}\n{VERDICTS[name][0]}" for name in names)


def assert_verdicts(results, wanted):
    assert {result["case"]: result["status"] for result in results} == {
        name: status for name, (status, _) in wanted.items()}
    for result in results:
        assert wanted[result["case"]][1] in result["message"], result


def test_verdicts_from_one_build(spec, run):
    path = spec(source(sections(*VERDICTS)), "all.cl")
    crosslane("check", path, status=0)
    done = run(path, *on("pocl"), "--no-retry", "--jobs", 1, status=1)
    assert_verdicts(done.results, {f"all.{name}": row[1:] for name, row in VERDICTS.items()})
    traced = run(path, *on("pocl"), "--no-retry", "--jobs", 1, "--trace",
                 *[f"--filter=all.{name}" for name in ("exact", "hexfloat", "wrong", "nan")])
    # Only a failure is built again, to confirm it with a program of its own.
    assert [result["log"].count("clBuildProgram") for result in traced.results] == [1, 0, 1, 0]


def test_conditions_and_builds(spec, run):
    files = {
        "builds": ("build_options: -D N=1", "constant int n = N;", "pass", ""),
        "broken": ("", "nonsense", "fail", "clBuildProgram"),
        "refused": ("expect_build_fail: true", "nonsense", "pass", ""),
        "accepted": ("expect_build_fail: true", "constant int n = 1;", "fail", "must be refused"),
        "lowered": ("clc_version_max: 11\ndevice_regex: ^[[:alpha:]]\nplatform_regex: Port.*\n"
                    "require_platform_extensions: cl_khr_icd\nrequire_device_features: int64\n"
                    "require_device_extensions: cl_khr_fp64 cl_khr_byte_addressable_store",
                    "#if __OPENCL_C_VERSION__ != 110\n#error\n#endif", "pass", ""),
        "new": ("clc_version_min: 99", "", "skip", "requires OpenCL C 9.9"),
        "device": ("device_regex: ^$", "", "skip", "device whose name"),
        "platform": ("platform_regex: ^$", "", "skip", "platform whose name"),
        "extension": ("require_device_extensions: cl_khr_fp64 cl_no", "", "skip", "requires cl_no"),
        "loader": ("require_platform_extensions: cl_no", "", "skip", "requires cl_no"),
        "feature": ("require_device_features: no", "", "skip", "requires __opencl_c_no"),
    }
    for name, (configuration, kernels, *_) in files.items():
        path = spec(source(configuration, kernels), f"{name}.cl")
    done = run(path.parent, *on("pocl"), "--no-retry", "--jobs", 1, status=1)
    assert_verdicts(done.results, {name: row[2:] for name, row in files.items()})


def test_forms_of_file(spec, run):
    test = sections("exact")
    spec(KERNELS, "kernels.cl")
    spec("/*! Documentation, and no test. */", "documented.cl")
    spec(f"[config]\nprogram_source_file: kernels.cl\n{test}", "beside.program_test")
    spec(f"[config]\n[program source]\n{KERNELS}\n{test}", "within.program_test")
    spec(f"[config]\nprogram_binary_file: kernels.bin\n{test}", "binary.program_test")
    path = spec("", "windows.cl")
    path.write_text("\ufeff" + source(sections("in_and_out")), newline="\r\n")
    done = run(path.parent, *on("pocl"), "--jobs", 1, status=0)
    assert_verdicts(done.results, {
        "beside.exact": ("pass", ""), "within.exact": ("pass", ""),
        "windows.in_and_out": ("pass", ""), "binary.exact": ("skip", "binary programs")})
    assert crosslane("list", path.parent / "kernels.cl", status=0).stdout == "kernels\n"


def test_names_are_safe_and_unique(spec):
    names = ["name: a + b", "name: a / b", "name: a-b (\u00e9) 1.5", "", "name: ???"]
    path = spec(source("kernel_name: put\n" + "".join(f"[test]\n{name}\n" for name in names)),
                "sum+.cl")
    assert crosslane("list", path, status=0).stdout.split() == [
        "sum_.a_b", "sum_.a_b.2", "sum_.a-b_e_1_5", "sum_.test", "sum_.test.2"]


def test_vulkan_skips(spec, run):
    done = run(spec(source(sections("exact")), "one.cl"), *on("lavapipe"), status=3)
    assert_verdicts(done.results, {"one.exact": ("skip", "only OpenCL devices")})


TEST = "kernel_name: put\n[test]\n"
MALFORMED = [
    ("global_sise: 1 0 0", 3, 'did you mean "global_size"'),
    ("arg_in: 0 int 1", 3, "belongs in a [test]"),
    ("name:", 3, "has no value"),
    ("[tets]", 3, 'did you mean "test"'),
    ("\n[config]", 4, "one [config]"),
    ("just words", 3, 'expected "key: value"'),
    ("global_size: 4", 3, "three numbers"),
    ("dimensions: 4", 3, "unknown value"),
    ("device_regex: (", 3, "not a regular expression"),
    ("[test]", 3, "kernel_name"),
    ("expect_build_fail: true\n[test]", 4, "takes no [test]"),
    (TEST + "arg_in: 1 int 1", 4, "no argument 0"),
    (TEST + "arg_in: 0 int5 1", 5, "unknown type"),
    (TEST + "arg_in: 0 int 1.5", 5, "not an integer"),
    (TEST + "arg_in: 0 uint -1", 5, "not an unsigned"),
    (TEST + "arg_in: 0 float 1.0f", 5, "not a number"),
    (TEST + "arg_in: 99999999999 int 1", 5, "from 0 to 1023"),
    (TEST + "arg_in: 0 buffer int[0] random", 5, "a count from 1"),
    (TEST + "arg_in: 0 buffer int3[2] 1 2 \\\n 3", 5, "takes 6 numbers, and 3"),
    (TEST + "arg_in: 0 buffer int[1] repeat", 5, "0 are given"),
    (TEST + "arg_in: 0 buffer int[1] 1 tolerance 1", 5, 'unexpected "tolerance"'),
    (TEST + "arg_in: 0 int 1\narg_in: 0 int 1", 6, "already given on line 5"),
    (TEST + "arg_out: 0 int 1", 5, "takes a buffer"),
    (TEST + "arg_out: 0 buffer int[1] random", 5, "expected numbers"),
    (TEST + "arg_out: 0 buffer int[1] 1 tolerance 1 ulp", 5, "no ulp"),
    (TEST + "arg_out: 0 buffer float[1] 1 tolerance nan", 5, "finite"),
    (TEST + "arg_in: 0 buffer int[2] 1 2\narg_out: 0 buffer int[1] 1", 6, "8 bytes going in"),
]


def test_malformed_files_do_not_stop_the_others(spec, run):
    wanted = [(spec(source(text), f"bad{number}.cl"), line, cause)
              for number, (text, line, cause) in enumerate(MALFORMED)]
    wanted += [
        (spec("// Unclosed.\n/*!\n[config]\n", "open.cl"), 2, "no closing"),
        (spec("[config]\n", "none.program_test"), 1, "one program"),
        (spec("[config]\nprogram_source_file: gone.cl", "gone.program_test"), 2, "No such file"),
    ]
    good = spec(source(sections("exact")), "good.cl")
    done = run(good.parent, *on("pocl"), status=2)
    assert_verdicts(done.results, {"good.exact": ("pass", "")})
    for path, line, cause in wanted:
        assert re.search(re.escape(f"{path}:{line}: ") + ".*" + re.escape(cause), done.stderr)


def piglit_lines(done):
    return [line for line in done.stdout.splitlines() if line.startswith("PIGLIT:")]


@pytest.fixture
def stand_in(tmp_path):
    """crosslane under the tool's name, in a folder that piglit can take for its own."""
    link = tmp_path / "piglit/bin/cl-program-tester"
    link.parent.mkdir(parents=True)
    link.symlink_to(BINARY)
    return link


ONLY_POCL = {"PIGLIT_CL_PLATFORM": "Portable"}


@pytest.mark.parametrize("configuration, arguments, result", [
    (sections("exact", "wrong", "large_group"), [], "fail"),
    (sections("exact"), ["-device", "pthread"], "pass"),
    ("clc_version_min: 12\n" + sections("exact"), ["-version", "1.1"], "skip"),
    ("build_options: -Dput=\n" + sections("exact"), [], "fail"),
    ("", ["-config", "other.program_test"], "pass"),
    ("", ["-platform", "None such"], "warn"),
], ids=["subtests", "device", "version", "broken", "config", "platform"])
def test_answers_as_the_tool_does(spec, stand_in, configuration, arguments, result):
    path = spec(source(configuration), "one.cl")
    spec("[config]\n" + sections("hexfloat"), "other.program_test")
    theirs, ours = (crosslane(path.name, *arguments, binary=tool, env=ONLY_POCL, cwd=path.parent)
                    for tool in (PIGLIT / "bin/cl-program-tester", stand_in))
    assert piglit_lines(ours)[-1] == f'PIGLIT: {{"result": "{result}" }}'
    assert (piglit_lines(ours), ours.returncode) == (piglit_lines(theirs), theirs.returncode)


def test_a_misspelt_key_fails_the_tool(spec):
    done = crosslane("cl-program-tester", spec(source("nmae: x"), "one.cl"), status=1)
    assert piglit_lines(done) == ['PIGLIT: {"result": "fail" }']
    assert "one.cl:3: " in done.stderr


def test_piglit_drives_crosslane(stand_in, tmp_path):
    home = stand_in.parents[1]
    (home / "tests").symlink_to(PIGLIT / "tests")
    names = "program@execute@(for-loop|image-attributes)$|program@build@fail@increment-float"
    subprocess.run(["piglit", "run", "cl", "-t", names, tmp_path / "results"], check=True,
                   env={**os.environ, **ONLY_POCL, "PIGLIT_BUILD_DIR": str(home)})
    tests = json.load(bz2.open(tmp_path / "results/results.json.bz2"))["tests"]
    assert {name.split("@")[-1]: test["result"] for name, test in tests.items()} == {
        "for-loop": "pass", "image-attributes": "skip", "increment-float": "pass"}
    assert all("# Running on opencl-pocl" in test["out"] for test in tests.values())


SAMPLE = [
    "tests/cl/program/build/fail/warnings-as-errors.cl",
    "tests/cl/program/build/macro-definitions.cl",
    "tests/cl/program/execute/global-offset.cl",
    "tests/cl/program/execute/image-write-2d.cl",
    "tests/cl/program/execute/builtin/atomic/atomic_add-local.cl",
    "generated_tests/cl/builtin/math/builtin-float-sqrt-1.0.generated.cl",
    "generated_tests/cl/store/store-int8-global.program_test",
]


def test_sample_of_the_corpus_agrees():
    done = subprocess.run([ROOT / "ci/piglit-compare", "--crosslane", BINARY, *SAMPLE],
                          capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"{len(SAMPLE)} files" in done.stdout and "differ: images" in done.stdout
