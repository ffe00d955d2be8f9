"""The benchmark's kernels, written out for each tool."""

import random
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

WORD = 2**32
# The same text is GLSL, OpenCL C and one of crosslane's expressions.
OPERATIONS: dict[str, Callable[[int, int, int], int]] = {
    "({x} * {c}u + i)": lambda x, i, c: x * c + i,
    "({x} ^ (i * {c}u))": lambda x, i, c: x ^ (i * c),
    "({x} + (i << 3u) + {c}u)": lambda x, i, c: x + (i << 3) + c,
    "({x} / {c}u + i)": lambda x, i, c: x // c + i,
    "({x} % {c}u - i)": lambda x, i, c: x % c - i,
    "(({x} >> 2u) | {c}u)": lambda x, i, c: (x >> 2) | c,
    "(i % 3u == 0u ? {x} : {c}u)": lambda x, i, c: x if i % 3 == 0 else c,
}


class Kernel(NamedTuple):
    """Invocation i stores `expression` in element i of one buffer."""

    name: str
    expression: str
    local: int
    groups: int
    values: list[int] | range


def small_kernels(count: int) -> list[Kernel]:
    chance = random.Random(1)
    kernels = []
    for number in range(count):
        expression, values = "i", list(range(64))
        for text, operation in chance.choices(list(OPERATIONS.items()), k=3):
            constant = chance.randrange(3, 1000)
            expression = text.format(x=expression, c=constant)
            values = [operation(x, i, constant) % WORD for i, x in enumerate(values)]
        kernels.append(Kernel(f"small_{number:03}", expression, 32, 2, values))
    assert len({kernel.expression for kernel in kernels}) == count
    return kernels


def ids_kernel(count: int) -> Kernel:
    return Kernel(f"ids_{count}", "i", 200, count // 200, range(count))


def listed(kernel: Kernel) -> str:
    return " ".join(map(str, kernel.values))


def glsl_main(kernel: Kernel) -> str:
    return f"void main() {{ uint i = gl_GlobalInvocationID.x; words[i] = {kernel.expression}; }}"


def glsl(kernel: Kernel) -> str:
    return (f"#version 450\nlayout(local_size_x = {kernel.local}) in;\n"
            f"layout(binding = 0) buffer block {{ uint words[]; }};\n{glsl_main(kernel)}\n")


def opencl_c(kernel: Kernel) -> str:
    return (f"kernel void {kernel.name}(global uint *words)\n"
            f"{{ uint i = get_global_id(0); words[i] = {kernel.expression}; }}\n")


def spec(kernel: Kernel) -> str:
    return (f"local: {kernel.local}\ngroups: {kernel.groups}\nbuffers:\n  words:\n    type: uint\n"
            f"    expect: '{kernel.expression}'\nkernel: |\n  {glsl_main(kernel)}\n")


def amber(kernel: Kernel) -> str:
    return (f"#!amber\nSHADER compute shader GLSL\n{glsl(kernel)}END\n"
            f"BUFFER words DATA_TYPE uint32 SIZE {len(kernel.values)} FILL 0\n"
            "PIPELINE compute pipeline\nATTACH shader\n"
            "BIND BUFFER words AS storage DESCRIPTOR_SET 0 BINDING 0\nEND\n"
            f"RUN pipeline {kernel.groups} 1 1\nEXPECT words IDX 0 EQ {listed(kernel)}\n")


def vkrunner(kernel: Kernel) -> str:
    return (f"[compute shader]\n{glsl(kernel)}\n[test]\nssbo 0 {4 * len(kernel.values)}\n"
            f"compute {kernel.groups} 1 1\nprobe ssbo uint 0 0 == {listed(kernel)}\n")


def piglit(*kernels: Kernel) -> str:
    tests = "".join(
        f"[test]\nname: {kernel.name}\nkernel_name: {kernel.name}\n"
        f"global_size: {len(kernel.values)} 0 0\nlocal_size: {kernel.local} 0 0\n"
        f"arg_out: 0 buffer uint[{len(kernel.values)}] {listed(kernel)}\n" for kernel in kernels)
    return f"/*!\n[config]\ndimensions: 1\n{tests}!*/\n{''.join(map(opencl_c, kernels))}"


FORMS: dict[str, Callable[[Kernel], str]] = {
    "yaml": spec, "amber": amber, "shader_test": vkrunner, "cl": piglit, "clc": opencl_c,
    "comp": glsl,
}


def write(folder: Path, kernels: list[Kernel], suffix: str) -> list[Path]:
    """A file for each kernel, in one of the FORMS or as "spv"."""
    paths = [folder / f"{kernel.name}.{suffix}" for kernel in kernels]
    for kernel, path in zip(kernels, paths):
        if path.exists():
            continue
        if suffix == "spv":
            subprocess.run(["glslangValidator", "-V", "--quiet", "-o", path,
                            *write(folder, [kernel], "comp")], check=True)
        else:
            path.write_text(FORMS[suffix](kernel))
    return paths


def write_matrix(folder: Path, count: int) -> Path:
    """A folder of specs with `count` cases in all, a hundred in each."""
    folder = folder / f"matrix_{count}"
    folder.mkdir()
    axes = f"matrix:\n  a: {list(range(10))}\n  b: {list(range(10))}\n"
    for number in range(count // 100):
        kernel = Kernel("", f"i * ${{a}}u + ${{b}}u + {number}u", 32, 2, [])
        (folder / f"spec_{number}.yaml").write_text(axes + spec(kernel))
    return folder
