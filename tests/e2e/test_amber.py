"""AmberScript and VkScript: the commands, the verdicts, and what is skipped or refused."""

import subprocess

import pytest
from amber_scripts import (COMPARISONS, COUNTED, COUNTER, MALFORMED, OTHER, PASSING, RUN, SKIPPING,
                           bind, copied, pipeline, script, shader, words)
from conftest import crosslane, driver, on
from faulty import faulty
from test_export import FROM_THE_REFERENCE, SQUARES, environment
from test_limits import capped

DEVICES = ["lavapipe", "oclgrind", "reference"]


@pytest.fixture
def scripts(spec):
    """Writes scripts by name, and returns their folder."""
    return lambda texts: [spec(text, f"{name}.amber") for name, text in texts.items()][0].parent


def by_name(done):
    return {result["case"]: result for result in done.results}


def statuses(done):
    return {result["case"]: result["status"] for result in done.results}


def test_list_names_each_script(spec):
    for name in "sum.amber", "sum.vkscript", "deep/other.vk_shader_test":
        path = spec(PASSING["vkscript"], name)
    listed = crosslane("list", path.parents[1], "--tag", "amber", status=0).stdout
    assert [line.split()[0] for line in listed.splitlines()] == [
        "deep.other", "sum", "sum.vkscript"]


def test_a_script_and_a_spec_cannot_share_a_name(spec):
    spec(SQUARES, "same.yaml")
    done = crosslane("list", spec(COUNTED, "same.amber").parent, status=2)
    assert "two cases are named same" in done.stderr and "same.amber" in done.stderr


def test_check_takes_them_all(scripts):
    done = crosslane("check", scripts(PASSING), status=0)
    assert "would skip" not in done.stdout + done.stderr


def test_show_prints_the_translation(spec):
    shown = crosslane("show", spec(COUNTED, "counted.amber"), status=0).stdout
    assert "data[i] += i + 1u;" in shown and "kernel_main(global uint *data" in shown


@pytest.mark.parametrize("name", DEVICES)
def test_scripts_pass(run, scripts, name):
    done = run(scripts(PASSING), *on(name), *["--validate"] * (name == "lavapipe"))
    expected = dict.fromkeys(PASSING, "pass")
    if name == "oclgrind":
        expected["no_groups"] = "skip"
        assert "the device lacks empty_launch" in by_name(done)["no_groups"]["message"]
    assert statuses(done) == expected, done.stdout


def test_they_fail_by_the_drivers_fault_if_launches_do_nothing(run, scripts):
    done = run(scripts(PASSING), *on(faulty("lavapipe", "no_launch")), "--no-retry", status=1)
    assert {(result["status"], result["blame"]) for result in done.results} == {("fail", "driver")}
    assert len(done.results) == len(PASSING)


@pytest.mark.parametrize("name", ["lavapipe", "reference"])
def test_each_comparison_passes_and_fails(run, scripts, name):
    texts = {f"{comparison}.{status}": text for comparison, both in COMPARISONS.items()
             for status, text in zip(["pass", "fail"], both)}
    done = run(scripts(texts), *on(name), "--no-retry", status=1)
    assert statuses(done) == {case: case.rpartition(".")[2] for case in texts}
    results = by_name(done)
    assert {result["blame"] for result in done.results if result["status"] == "fail"} == {"kernel"}
    assert "less than -5  (line 17)" in results["lt.fail"]["detail"]
    assert "-200, within 4.9%" in results["percent.fail"]["detail"]
    assert "as in other" in results["buffer.fail"]["detail"]
    assert "root mean square error from other is 5," in results["rmse.fail"]["message"]


def test_a_check_between_launches_sees_that_moment(run, spec):
    text = COUNTER + RUN + "EXPECT data IDX 0 EQ 2\n" + RUN + "EXPECT data IDX 0 EQ 2\n"
    [result] = run(spec(text, "early.amber"), *on("lavapipe"), status=1).results
    assert "(line 14)" in result["detail"] and "(line 16)" not in result["detail"]


def test_passes_that_say_little_have_a_note(run, scripts):
    notes = {
        "unchecked": (COUNTER + RUN, "the script checks nothing"),
        "built": (COUNTER, "only built"),
        "built_unbound": (
            script(shader("other[0] = a;", OTHER + "layout(push_constant) uniform V { uint a; };"),
                   "PIPELINE compute main\nATTACH kernel\nEND\n"), "only built"),
        "idle": (COUNTER + RUN + "EXPECT data IDX 0 LT 9\n", "holds before any launch, too"),
        "nan": (copied("float", "nan", "IDX 0 LT 0.0"), "data[0] is NaN, which the comparison"),
    }
    done = run(scripts({name: text for name, (text, _) in notes.items()}), *on(*DEVICES), status=0)
    assert len(done.results) == len(notes) * len(DEVICES)
    for result in done.results:
        assert result["status"] == "pass" and notes[result["case"]][1] in result["message"]


def test_a_repeated_failure_is_reported_a_few_times(run, spec):
    text = COUNTER + words("zeros") + RUN + "REPEAT 50000\nEXPECT data EQ_BUFFER zeros\nEND\n"
    [result] = run(spec(text, "repeated.amber"), *on("lavapipe"), "--no-retry", status=1).results
    assert result["message"].count("4 of 4 elements differ") == 16


def test_what_is_not_compute_on_buffers_skips_by_name(run, scripts):
    folder = scripts({name: text for name, (text, _) in SKIPPING.items()})
    results = by_name(run(folder, *on("reference")))
    for name, (_, reason) in SKIPPING.items():
        assert results[name]["status"] == "skip" and reason in results[name]["message"], name


def test_lines_after_a_skip_are_not_read(spec):
    done = crosslane("check", spec(COUNTER + "SAMPLER nearest\nNONSENSE\n", "a.amber"), status=0)
    assert "would skip: crosslane does not support images" in done.stdout + done.stderr


@pytest.mark.parametrize("name", MALFORMED)
def test_a_malformed_script_is_refused_with_its_line(spec, name):
    text, line, cause = MALFORMED[name]
    done = capped("check", spec(text, "bad.amber"), status=2)
    assert f"bad.amber:{line}:" in done.stderr and cause in done.stderr


def test_a_script_may_be_as_large_as_an_export(spec):
    capped("check", spec(COUNTED + "#" * (15 << 20), "large.amber"), status=0)
    done = capped("check", spec(COUNTED + "#" * (16 << 20), "large.amber"), status=2)
    assert "large.amber: larger than the limit of 16 MiB" in done.stderr


def test_a_malformed_script_does_not_stop_the_others(run, scripts):
    folder = scripts({"bad": MALFORMED["command"][0], "good": COUNTED})
    done = run(folder, *on("reference"), status=2)
    assert statuses(done) == {"good": "pass"}


def test_windows_text_makes_no_difference(run, tmp_path):
    folder = tmp_path / "saved"
    folder.mkdir()
    for name, text in PASSING.items():
        (folder / f"{name}.amber").write_text("\ufeff" + text, newline="\r\n")
    assert statuses(run(folder, *on("reference"))) == dict.fromkeys(PASSING, "pass")


def test_files_are_read_from_beside_the_script_and_recorded(run, spec):
    block = shader("data[i] += other[i];", OTHER, 2)
    spec(block.partition("\n")[2].removesuffix("END\n"), "k.comp")
    spec("# numbers\n10\n20\n", "numbers.txt")
    path = spec(script("SHADER compute kernel GLSL FILE k.comp\n",
                       words("data", "SIZE 2 FILE TEXT numbers.txt"),
                       words("other", "SIZE 2 FILE BINARY words.bin"), pipeline(bind("other", 1)),
                       RUN, "EXPECT data IDX 0 EQ 11 276\n"), "files.amber")
    path.with_name("words.bin").write_bytes(bytes([1, 0, 0, 0, 0, 1, 0, 0]))
    [before] = run(path, *on("reference"), status=0).results
    assert set(before["includes"]) == {"k.comp", "numbers.txt", "words.bin"}
    spec("10 21\n", "numbers.txt")
    [after] = run(path, *on("reference"), status=1).results
    assert after["includes"]["numbers.txt"] != before["includes"]["numbers.txt"]


def test_opencl_c_runs_in_three_dimensions_on_opencl_alone(run, spec):
    path = spec(script(
        "SHADER compute kernel OPENCL-C\n"
        "kernel void put(global uint *out, uint add) { *out = get_work_dim() + add + MORE; }\n",
        "END\n", words(), "PIPELINE compute main\nATTACH kernel ENTRY_POINT put\n"
        "COMPILE_OPTIONS kernel\n-DMORE=100\nEND\nBIND BUFFER data KERNEL ARG_NAME out\n"
        "SET KERNEL ARG_NUMBER 1 AS uint32 20\nEND\n", RUN, "EXPECT data IDX 0 EQ 123\n"),
        "c.amber")
    results = run(path, *on("lavapipe", "oclgrind")).results
    assert sorted((result["device"][:6], result["status"]) for result in results) == [
        ("opencl", "pass"), ("vulkan", "skip")]
    assert "get_work_dim()" in crosslane("export", path, *on("oclgrind"), status=2).stderr


def diverging(attribute):
    """Subgroups take different branches, so only the attribute promises that each meets again."""
    return f"""#!amber
SHADER compute kernel GLSL TARGET_ENV spv1.3
#version 450
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_EXT_subgroup_uniform_control_flow : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data {{ uint data[]; }};
void main() {attribute} {{
    uint i = gl_LocalInvocationIndex;
    if (i < 32u) {{
        if (i == 1u) data[i] = 5u;
        data[i] = subgroupElect() ? 1u : 2u;
    }}
}}
END
""" + words(contents="SIZE 64 FILL 0") + pipeline() + RUN + "EXPECT data IDX 0 EQ 1 2 2\n"


def test_the_module_asks_for_what_the_script_does_not(run, scripts):
    folder = scripts({"promised": diverging("[[subgroup_uniform_control_flow]]"),
                      "doubtful": diverging("")})
    result = by_name(run(folder, *on("lavapipe")))["promised"]
    assert (result["status"], result["message"]) == (
        "skip", "the device lacks subgroup_uniform_control_flow")
    results = by_name(run(folder, *on("reference"), status=0))
    assert "reconvergence that is not promised" in results["doubtful"]["message"]
    assert results["promised"]["status"] == "pass" and not results["promised"].get("message")


def test_the_reference_knows_that_shared_blocks_alias(run, spec):
    blocks = ("#extension GL_EXT_shared_memory_block : require\n"
              "shared First { uint x; } first; shared Second { uint x; } second;")
    path = spec(script(shader("first.x = 7u; barrier(); data[0] = second.x;", blocks,
                              options="TARGET_ENV spv1.4"),
                       words(), pipeline(), RUN, "EXPECT data IDX 0 EQ 7\n"), "alias.amber")
    run(path, *on("lavapipe26"), "--validate", status=0)
    [result] = run(path, *on(faulty("lavapipe26", "no_launch")), status=1).results
    assert result["blame"] == "driver"


def test_the_script_asks_for_what_the_module_does_not(run, spec):
    path = spec(COUNTED + "DEVICE_FEATURE shaderFloat64\n", "asks.amber")
    run(path, *on("lavapipe"), status=0)
    [result] = run(path, *on(faulty("lavapipe", "minimal"))).results
    assert (result["status"], result["message"]) == ("skip", "requires device.float64")


@pytest.mark.parametrize("name", ["lavapipe", "oclgrind"])
def test_an_overrun_fails_by_the_kernels_fault(run, spec, name):
    path = spec(COUNTED.replace(RUN, "RUN main 2 1 1\n"), "overrun.amber")
    [result] = run(path, *on(name), status=1).results
    assert "written past its 4 elements" in result["message"] and result["blame"] == "kernel"


def test_a_baseline_knows_a_script(run, scripts, spec):
    folder = scripts({"right": COUNTED, "wrong": COMPARISONS["eq"][1]})
    run(folder, *on("reference"), "--baseline", spec("wrong,Fail\n", "known.txt"), status=0)
    run(folder, *on("reference"), "--baseline", spec("right,Fail\n", "known.txt"), status=1)


@pytest.mark.parametrize("text, name", [
    (SQUARES, "squares.yaml"), (FROM_THE_REFERENCE, "bounds.yaml"), (COUNTED, "counted.amber"),
    (PASSING["push_constants"], "values.amber"), (COMPARISONS["percent"][0], "near.amber"),
], ids=lambda value: value if "\n" not in value else "")
def test_an_export_loads_again_with_the_same_verdicts(run, spec, text, name):
    original = spec(text, name)
    exported = crosslane("export", original, "--format", "amber", *on("lavapipe"), status=0).stdout
    both = original, spec(exported, "exported.amber")
    done = run(*both, *on("lavapipe", "reference"), status=0)
    assert [result["status"] for result in done.results] == ["pass"] * 4
    done = run(*both, *on(faulty("lavapipe", "no_launch")), "--no-retry", status=1)
    assert [result["status"] for result in done.results] == ["fail"] * 2


@pytest.mark.loads_driver
def test_a_script_exports_as_c(spec, tmp_path):
    source = crosslane("export", spec(COUNTED, "counted.amber"), *on("lavapipe"), status=0).stdout
    program = tmp_path / "reproducer"
    subprocess.run(["cc", spec(source, "counted.c"), "-lvulkan", "-o", program], check=True)
    for argument, status in (driver("lavapipe"), 0), (faulty("lavapipe", "no_launch"), 1):
        done = subprocess.run([program], env=environment(argument, tmp_path), capture_output=True)
        assert done.returncode == status


@pytest.mark.loads_driver
@pytest.mark.parametrize("text, cause", [
    (PASSING["between_launches"], "a check between launches"),
    (COMPARISONS["ne"][0], "a value that must not come back"),
    (COMPARISONS["rmse"][0], "a distance between two buffers"),
], ids=["between", "ne", "rmse"])
def test_what_no_reproducer_can_hold_is_refused(spec, text, cause):
    assert cause in crosslane("export", spec(text, "a.amber"), *on("lavapipe"), status=2).stderr
