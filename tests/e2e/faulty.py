"""Selects the faulty drivers of tests/faulty; docs/fault-injection.md lists what they can do."""

from conftest import BUILD, driver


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
