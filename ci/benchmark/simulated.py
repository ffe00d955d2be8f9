"""Kernels for the reference executor and for Oclgrind's simulator, from one text."""

from pathlib import Path
from typing import NamedTuple

LOCAL = 256


class Work(NamedTuple):
    """The body is both GLSL and OpenCL C. It reads `first` and `second`, and writes `result`."""

    name: str
    body: str
    invocations: int
    target: int  # times Oclgrind's speed


WORKS = [
    Work("hash", "uint x = first[i]; for (uint n = 0u; n < 100u; n++) "
         "{ x = (x ^ (x >> 15u)) * 2246822519u + n; } result[i] = x;", 400 * LOCAL, 20),
    Work("add", "result[i] = first[i] + second[i];", 4000 * LOCAL, 10),
]


def write_spec(folder: Path, work: Work) -> Path:
    path = folder / f"{work.name}.yaml"
    path.write_text(
        f"local: {LOCAL}\ngroups: {work.invocations // LOCAL}\nbuffers:\n"
        "  first: {type: uint, init: i}\n  second: {type: uint, init: i}\n"
        "  result: {type: uint, reference: true}\n"
        f"kernel: |\n  void main() {{ uint i = gl_GlobalInvocationID.x; {work.body} }}\n")
    return path


def write_simulation(folder: Path, work: Work) -> Path:
    source = folder / f"{work.name}.cl"
    source.write_text("kernel void work(global uint *first, global uint *second, "
                      f"global uint *result) {{ uint i = get_global_id(0); {work.body} }}\n")
    size = f"size={4 * work.invocations}"
    counted = f"<{size} range=0:1:{work.invocations - 1}>\n"
    path = source.with_suffix(".sim")
    path.write_text(f"{source}\nwork\n{work.invocations} 1 1\n{LOCAL} 1 1\n"
                    f"{counted}{counted}<{size} fill=0>\n")
    return path
