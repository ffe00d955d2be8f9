"""Small families of cases for the tests of the runner, and ways to watch a run."""

import json
import os
import subprocess
import time
from pathlib import Path

from conftest import BINARY

LAVAPIPE = "vulkan-lavapipe-22.3.6"
POCL = "opencl-pocl-3.1"

NEEDS_THE_IMPOSSIBLE = """
    local: 1000000
    buffers:
      ids: {type: uint, expect: i}
    kernel: |
      void main() { ids[invocation_index()] = invocation_index(); }
    """


def family(*labels, wrong=(), tags=()):
    """A spec with a case for each label. Its buffer is named after it, for a fault's `marker`."""
    members = {label: {"name": label, "error": int(label in wrong)} for label in labels}
    return f"""
        about: Each invocation writes its index.
        tags: {json.dumps(list(tags))}
        matrix:
          member: {json.dumps(members)}
        local: 4
        buffers:
          ${{name}}_ids: {{type: uint, expect: i}}
        kernel: |
          void main() {{ ${{name}}_ids[invocation_index()] = invocation_index() + ${{error}}; }}
        """


def records(folder, name="results.jsonl"):
    """Those that are whole, so far."""
    path = Path(folder) / name
    return list(map(json.loads, path.read_text().split("\n")[:-1])) if path.exists() else []


def statuses(results):
    """By the last part of the case's name."""
    found = {result["case"].split(".")[-1]: result["status"] for result in results}
    assert len(found) == len(results)
    return found


def start(*arguments, env=None, **options):
    return subprocess.Popen([BINARY, *map(str, arguments)], stdout=subprocess.PIPE, text=True,
                            stderr=subprocess.STDOUT, env={**os.environ, **(env or {})}, **options)


def wait_until(condition, process=None):
    """`process` must stay alive meanwhile."""
    deadline = time.monotonic() + 120
    while not condition():
        assert not process or process.poll() is None, process.stdout.read()
        assert time.monotonic() < deadline
        time.sleep(0.05)


def processes_with(text):
    """The ids of live processes that have the text in their environment."""
    found = []
    for path in Path("/proc").glob("[0-9]*/environ"):
        try:
            if text.encode() in path.read_bytes():
                found.append(int(path.parent.name))
        except OSError:
            continue
    return found
