"""A crash, a hang or runaway memory in crosslane's own stages is never laid to the driver."""

import pytest
from conftest import crosslane, on
from families import family, statuses
from faulty import faulty


def with_kernel(kernel, expect="i"):
    return (f"local: 64\ngroups: 1024\nbuffers:\n  res: {{type: uint, expect: '{expect}'}}\n"
            f"kernel: |\n" + "".join(f"  {line}\n" for line in kernel))


def main(rest=""):
    return f"void main() {{ uint i = invocation_index(); res[i] = i{rest}; }}"


DEEP_SUM = with_kernel([main("+i-i" * 50000)])
DOUBLING_MACROS = with_kernel(["#define A0 res[i] += 0u;",
                               *[f"#define A{n + 1} A{n} A{n}" for n in range(32)], main("; A32")])
DOUBLING_CONSTANTS = with_kernel([
    "struct S0 { uint a, b; }; const S0 c0 = S0(1u, 2u);",
    *[f"struct S{n + 1} {{ S{n} a, b; }}; const S{n + 1} c{n + 1} = S{n + 1}(c{n}, c{n});"
      for n in range(29)], main("; S29 z = c29")])
SLOW_EXPECTATION = with_kernel([main()], expect="sum(k, 0u, 30000u, k & i & 0u) + i")
SLOW_CHECK = """
    local: 64
    groups: 4096
    buffers:
      res: {type: uint, count: 1 << 24, order: any, expect: i * 2654435761u}
      twin: {type: uint, count: 1 << 24, order: any, expect: i * 2654435761u}
    kernel: |
      void main() {
          for (uint n = 64u * invocation_index(); n < 64u * invocation_index() + 64u; n++)
              res[n] = twin[n] = ((1u << 24) - 1u - n) * 2654435761u;
      }
"""

HOSTILE = [
    pytest.param(DEEP_SUM, 60, "the worker died in glslang: killed by SIGSEGV", id="crash"),
    pytest.param(DOUBLING_MACROS, 1, "glslang did not finish within 1 s", id="macros"),
    pytest.param(SLOW_EXPECTATION, 3, "the host model did not finish within 3 s", id="model"),
]


@pytest.mark.parametrize("text, seconds, message", HOSTILE)
def test_a_run_names_the_stage(spec, run, text, seconds, message):
    done = run(spec(text), *on("lavapipe"), "--timeout", seconds, status=2)
    [result] = done.results
    assert result["status"] == "error" and result["message"].startswith(message)
    assert "blame" not in result


@pytest.mark.parametrize("text, seconds, message", HOSTILE)
def test_check_names_the_stage(spec, text, seconds, message):
    path = spec(text)
    assert f"{path}: {message}" in crosslane("check", path, "--timeout", seconds, status=2).stderr


def test_the_time_of_checking_is_not_the_drivers(spec, run):
    """The launch is over at once, and sorting what came back takes many seconds."""
    [result] = run(spec(SLOW_CHECK), *on("lavapipe"), "--timeout", 2, status=2).results
    assert result["message"] == "crosslane's own work did not finish within 2 s"


def test_a_compiler_cannot_take_all_memory(spec):
    done = crosslane("check", spec(DOUBLING_CONSTANTS), "--timeout", 600, status=2)
    assert "glslang took more than 2 GiB of memory" in done.stderr


def test_the_other_cases_go_on(spec, run):
    spec(DEEP_SUM, "deep.yaml")
    specs = spec(family("a", "b"), "sound.yaml").parent
    assert "3 cases checked, 1 with errors" in crosslane("check", specs, status=2).stdout
    done = run(specs, *on("pocl"), "-j1", status=2)
    assert statuses(done.results) == {"deep": "error", "a": "pass", "b": "pass"}


def test_show_survives_the_compiler(spec):
    assert "died in glslang" in crosslane("show", spec(DEEP_SUM), status=2).stderr


@pytest.mark.parametrize("text, seconds, message", HOSTILE[:2])
def test_new_survives_the_compiler(spec, text, seconds, message):
    kernel = text.partition("kernel: |\n")[2].replace("invocation_index()", "0u")
    path = spec("#version 450\nlayout(binding = 0) buffer B { uint res[]; };\n" + kernel, "x.comp")
    assert f"{path}: {message}" in crosslane("new", path, "--timeout", seconds, status=2).stderr


def test_a_driver_that_hangs_after_those_stages_still_times_out(spec, run):
    done = run(spec(family("a")), *on(faulty("pocl", "hang")), "--timeout", 5, "--no-retry",
               status=1)
    assert statuses(done.results) == {"a": "timeout"}
