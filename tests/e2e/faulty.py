"""Selects the faulty drivers of tests/faulty; docs/fault-injection.md lists what they can do."""

from conftest import BUILD, driver

# A driver of each API that starts quickly.
QUICK_DRIVERS = ["lavapipe", "oclgrind"]

# Two cases, which between them use every object that a job can have and both ways to wait.
EVERYTHING = """
    matrix: {launch: [queued, blocking]}
    launch: $launch
    values:
      step: {type: uint, value: 3}
    buffers:
      terms: {type: uint, kind: uniform, count: 4, init: i + 1u}
      sums: {type: uint, memory: staged, init: i, expect: "i + 2u * (3u + terms[i])"}
    groups: 4
    kernel: |
      void main() { uint i = invocation_index(); sums[i] += step + terms[i]; }
    steps: [{}, {}]
"""


def builtins(*names):
    """A spec with a case for each of these built-in cases."""
    return f"matrix: {{name: [{', '.join(names)}]}}\nbuiltin: $name\n"


def faulty(real, fault, **settings):
    """An argument of --driver: the one that ci/drivers calls `real`, with a fault.

    `settings` are `at`, `marker` and `once`, for CROSSLANE_FAULT_AT and the others.
    """
    file, *variables = driver(real).split(",")
    if file.endswith(".json"):
        words = [f"{BUILD}/tests/faulty/vulkan.json", f"CROSSLANE_REAL_DRIVER={file}"]
    else:
        words = [file, f"OPENCL_LAYERS={BUILD}/tests/faulty/libfaulty_opencl.so"]
    variables += [f"CROSSLANE_FAULT_{name.upper()}={value}" for name, value in settings.items()]
    return ",".join([*words, f"CROSSLANE_FAULT={fault}", *variables])
