"""Calls that fail, lose the device, crash or hang are named, and the run goes on."""

import json
import os
import re
import subprocess

import pytest

from conftest import BUILD, ROOT, on
from families import statuses
from faulty import EVERYTHING, builtins, faulty

# Each of these makes a call, or takes a path, that the others do not.
ONLY_KERNEL = """
    buffers: {seven: {type: uint, expect: 7}}
    opencl_c: "kernel void only(global uint *seven) { *seven = 7; }"
"""
REFUSED = """
    /*!
    [config]
    expect_build_fail: true
    !*/
    kernel void broken(void) { undeclared = 1; }
"""
LOCAL_ARGUMENT = """
    /*!
    [config]
    dimensions: 1
    [test]
    kernel_name: only
    arg_out: 0 buffer int[1] 7
    arg_in: 1 buffer int[4] NULL
    !*/
    kernel void only(global int *out, local int *scratch) { scratch[3] = 7; *out = scratch[3]; }
"""
TRANSFERS = ["map_buffer", "copy_buffer"]
QUERIES = ["limit_max_allocation_bytes", "consistent_features", "kernel_info_local_both",
           "kernel_info_size_work_group_size", "kernel_info_short_work_group_size",
           "kernel_info_roomy_work_group_size", "kernel_info_compile_size",
           "kernel_info_unknown_name", "kernel_info_null_kernel", "global_size_of_ordinary_kernel",
           "listed_built_in_kernels", "absent_built_in_kernel", "wide_global_id",
           "refuse_uneven_groups", "range_axes_of_one"]
OFFSET = """
    offset: 1
    buffers: {group: {type: uint, expect: 1}}
    kernel: "void main() { group[0] = gl_WorkGroupID.x; }"
"""

ADDRESSED = """
    values: {at: {type: uint64_t, value: address.seven}}
    buffers: {seven: {type: uint, addressed: true, expect: 7}}
    kernel: |
      #extension GL_EXT_buffer_reference : require
      layout(buffer_reference) buffer Word { uint value; };
      void main() { Word(at).value = 7u; }
"""
ROBUST_AND_INDIRECT = """
    robust: true
    indirect: counts
    buffers: {counts: {type: uint, count: 3, init: 1}, seven: {type: uint, expect: 7}}
    kernel: "void main() { seven[0] = 7u; }"
"""

# For each sweep: the driver, its fault, an option, and the specs.
SWEEPS = {
    "vulkan": ("lavapipe", "audit", "trace",
               {"all.yaml": EVERYTHING, "offset.yaml": OFFSET, "own.yaml": builtins(*TRANSFERS),
                "addressed.yaml": ADDRESSED, "indirect.yaml": ROBUST_AND_INDIRECT}),
    "minimal": ("lavapipe", "minimal+audit", "trace",
                {"all.yaml": EVERYTHING, "own.yaml": builtins(*TRANSFERS)}),
    "validated": ("lavapipe", "non_coherent", "validate",
                  {"all.yaml": EVERYTHING, "own.yaml": builtins(*TRANSFERS)}),
    "opencl": ("oclgrind", "built_in_kernel+audit", "trace",
               {"all.yaml": EVERYTHING, "local.cl": LOCAL_ARGUMENT, "native.yaml": ONLY_KERNEL,
                "own.yaml": builtins(*TRANSFERS, *QUERIES)}),
    "refused": ("oclgrind", "audit", "trace", {"refused.cl": REFUSED}),
    "subgroups": ("intel", "audit", "trace", {"own.yaml": builtins("subgroup_info_answer_size")}),
    "offline": ("intel", "audit", ROOT / "docs/clang-spirv", {"addressed.yaml": ADDRESSED}),
    "extension": ("intel", "version_2_0+audit", "trace",
                  {"own.yaml": builtins("subgroup_info_answer_size")}),
}

# Within these, the loader makes calls of its own, and does without the answers to some.
LOADERS_WORK = re.compile("vkEnumerate|vkCreateInstance|vkCreateDevice")
# These end in the loader.
LOADERS_OWN = {"vkGetInstanceProcAddr", "vkEnumerateInstanceVersion",
               "vkEnumerateInstanceLayerProperties", "vkCreateDebugUtilsMessengerEXT",
               "vkDestroyDebugUtilsMessengerEXT", "clGetExtensionFunctionAddressForPlatform"}
# This comes only after another has failed.
AFTERMATH = {"vkDeviceWaitIdle"}


@pytest.fixture(scope="module")
def sweep(tmp_path_factory):
    """Runs tests/faulty/sweep.c, once for each name. Adds `attempts` to what it returns."""
    made = {}

    def run_sweep(name):
        if name in made:
            return made[name]
        real, fault, option, specs = SWEEPS[name]
        folder, scratch = tmp_path_factory.mktemp("specs"), tmp_path_factory.mktemp("scratch")
        for file, text in specs.items():
            (folder / file).write_text(re.sub("(?m)^    ", "", text))
        file, *settings = faulty(real, fault).split(",")
        api = "vulkan" if real == "lavapipe" else "opencl"
        done = subprocess.run([BUILD / "tests/faulty/sweep", api, file,
                               BUILD / f"tests/faulty/libfaulty_{api}.so", scratch, option, folder],
                              env=os.environ | dict(text.split("=", 1) for text in settings),
                              capture_output=True, text=True, timeout=1200)
        assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
        done.attempts = list(map(json.loads, done.stdout.splitlines()))
        made[name] = done
        return done
    return run_sweep


def is_clear(attempt):
    call, status, message = attempt["call"], attempt["status"], attempt["message"]
    # Nothing depends on a release, or on the log of a build that was meant to fail.
    if not call or call.startswith(("clRelease", "clGetProgramBuildInfo")):
        return (status, message) == ("pass", "")
    if call == "vkEnumerateDeviceExtensionProperties" and (status, message) == ("pass", ""):
        return attempt["stage"] in ("load", "open", "indirect")
    if call == "clSVMAlloc":
        return (status, message) == ("fail", "clSVMAlloc returned NULL")
    if call.startswith("vkEnumerate") and LOADERS_WORK.match(message):
        call = message.split()[0]
    return status == "fail" and re.search(
        rf"{call.removesuffix('KHR')} returned \w+_OUT_OF_\w+_MEMORY", message)


@pytest.mark.parametrize("name", SWEEPS)
def test_failure_of_each_call_in_turn_is_named_and_leaves_nothing_behind(sweep, name):
    done = sweep(name)
    assert [attempt for attempt in done.attempts if not is_clear(attempt)] == []
    assert "validation layer" not in done.stderr


@pytest.mark.parametrize("name", [name for name in SWEEPS if SWEEPS[name][2] != "validate"])
def test_each_call_is_traced_before_it_is_made(sweep, name):
    announced = ""
    for word, call in re.findall(r"(?m)^(trace|called): (\w+)$", sweep(name).stderr):
        if word == "trace":
            announced = call
        elif not LOADERS_WORK.match(announced):
            assert call == announced
            announced = ""
        elif call == announced == "vkCreateDevice":
            announced = ""


@pytest.mark.parametrize("api, prefix", [("vulkan", "vk"), ("opencl", "cl")])
def test_the_sweeps_reach_every_call_of_the_backend(sweep, api, prefix):
    source = "".join(path.read_text() for path in (ROOT / "backends" / api).rglob("*.[ch]"))
    code = re.sub(r'(?s)/\*.*?\*/|"(\\.|[^"\\\n])*"', "", source)
    named = set(re.findall(rf"\b{prefix}[A-Z]\w+", code)) - LOADERS_OWN
    runs = [sweep(name) for name in SWEEPS if (SWEEPS[name][0] == "lavapipe") == (api == "vulkan")]
    log = "".join(done.stderr for done in runs)
    assert len(named) > 30 and named <= set(re.findall(r"(?m)^called: (\w+)$", log))
    assert named <= set(re.findall(r"(?m)^trace: (\w+)$", log))
    void = re.compile("vk(Cmd|Destroy|Free|Get|Unmap|Update)|clSVMFree")
    failed = {attempt["call"] for done in runs for attempt in done.attempts}
    assert {call for call in named - AFTERMATH - failed if not void.match(call)} == set()


@pytest.mark.parametrize("real, fault, at, cause", [
    ("lavapipe", "fail_call", "vkAllocateMemory", "vkAllocateMemory returned VK_ERROR_OUT_OF_"),
    ("oclgrind", "fail_call", "clCreateBuffer", "clCreateBuffer returned CL_OUT_OF_"),
    ("lavapipe", "lost", 1, "vkQueueSubmit returned VK_ERROR_DEVICE_LOST"),
    ("lavapipe", "lost", "vkWaitForFences", "vkWaitForFences returned VK_ERROR_DEVICE_LOST"),
    ("oclgrind", "lost", 1, "returned CL_OUT_OF_RESOURCES"),
    ("oclgrind", "terminated", 2, "clWaitForEvents returned CL_EXEC_STATUS_ERROR"),
])
def test_a_failed_allocation_or_lost_device_costs_one_case(run, spec, tmp_path, real, fault, at,
                                                           cause):
    done = run(spec(EVERYTHING), *on(faulty(real, fault, at=at, once=tmp_path / "once")), "-j1",
               "--no-retry", status=1)
    assert statuses(done.results) == {"queued": "fail", "blocking": "pass"}
    assert cause in done.results[0]["message"]


def test_a_terminated_launch_is_noticed_though_the_queue_finishes(run, spec):
    done = run(spec(OFFSET), *on(faulty("oclgrind", "terminated")), "--no-retry", status=1)
    assert "clEnqueueNDRangeKernel was terminated" in done.results[0]["message"]


@pytest.mark.parametrize("real, at", [
    ("lavapipe", "vkQueueWaitIdle"), ("oclgrind", "clEnqueueCopyBuffer"),
    ("oclgrind", "clCreateBuffer")])
def test_a_device_lost_in_a_built_in_case_is_replaced(run, spec, tmp_path, real, at):
    done = run(spec(builtins("copy_buffer", "map_buffer")), "-j1", "--no-retry",
               *on(faulty(real, "lost", at=at, once=tmp_path / "once")), status=1)
    assert statuses(done.results) == {"copy_buffer": "fail", "map_buffer": "pass"}


@pytest.mark.parametrize("real, call", [
    ("lavapipe", "vkCreateInstance"), ("lavapipe", "vkEnumeratePhysicalDevices"),
    ("lavapipe", "vkCreateDevice"), ("oclgrind", "clGetDeviceInfo"),
    ("oclgrind", "clCreateContext"),
])
def test_a_call_that_fails_before_any_case_is_named(run, spec, real, call):
    done = run(spec(OFFSET), *on(faulty(real, "fail_call", at=call)), status=3)
    assert f"{call} returned" in done.stderr


@pytest.mark.parametrize("real, call", [
    ("lavapipe", "vkGetPhysicalDeviceMemoryProperties"), ("lavapipe", "vkGetDeviceQueue"),
    ("lavapipe", "vkCmdDispatchBase"), ("lavapipe", "vkCmdCopyBuffer"),
    ("lavapipe", "vkDestroyPipeline"), ("lavapipe", "vkDestroyDevice"),
    ("oclgrind", "clGetDeviceIDs"), ("oclgrind", "clEnqueueCopyBuffer"),
    ("oclgrind", "clReleaseKernel"), ("oclgrind", "clReleaseContext"),
])
def test_a_crash_names_its_call(run, spec, real, call):
    done = run(spec(OFFSET), spec(builtins("copy_buffer"), "own.yaml"), "--trace", "--no-retry",
               "-j1", *on(faulty(real, "crash", at=call)))
    assert re.search(rf"SIGSEGV.*; the last call was {call}\n", done.stdout + done.stderr)


@pytest.mark.parametrize("real, call", [
    ("lavapipe", "vkQueueWaitIdle"), ("oclgrind", "clEnqueueCopyBuffer")])
def test_a_hang_names_its_call(run, spec, real, call):
    done = run(spec(builtins("copy_buffer")), *on(faulty(real, "hang", at=call)), "--trace",
               "--timeout", 3, "--no-retry", status=1)
    assert done.results[0]["status"] == "timeout"
    assert done.results[0]["message"].endswith(f"the last call was {call}")
