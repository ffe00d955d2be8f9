"""Random structs. The kernel stores each scalar or vector by name, at the offset that its compiler
chose, and crosslane looks for it at the offset that its own layout gives."""

import itertools
import random

from glsl_types import KINDS, Type

WITH_HALVES = ("std430", "scalar")
OPENCL_NAMES = {
    "int8_t": "char", "uint8_t": "uchar", "int16_t": "short", "uint16_t": "ushort", "int": "int",
    "uint": "uint", "int64_t": "long", "uint64_t": "ulong", "float": "float", "double": "double",
}
MAX_LEAVES = 24


class Generator:
    """A member is a Type or a struct's name, with the lengths of the arrays around it."""

    def __init__(self, seed, kinds):
        self.random = random.Random(seed)
        self.kinds = kinds
        self.names = (f"Struct{seed}_{number}" for number in itertools.count())
        self.structs = {}

    def member(self, depth):
        lengths = [self.random.randint(1, 3) for _ in range(self.random.choice([0, 0, 0, 1, 1, 2]))]
        if depth > 0 and self.random.random() < 0.25:
            return self.struct(depth - 1), lengths
        kind = self.random.choice(self.kinds)
        if "int" not in kind and self.random.random() < 0.3:
            return Type(kind, self.random.randint(2, 4), self.random.randint(2, 4)), lengths
        return Type(kind, self.random.choice([1, 1, 2, 3, 3, 4])), lengths

    def struct(self, depth):
        members = {f"m{number}": self.member(depth) for number in range(self.random.randint(1, 5))}
        name = next(self.names)
        self.structs[name] = members
        return name

    def small_struct(self):
        while True:
            self.structs = {}
            name = self.struct(2)
            stores = []
            fill(self.structs, (name, []), "", stores)
            if len(stores) <= MAX_LEAVES:
                return name


def brackets(lengths):
    return "".join(f"[{length}]" for length in lengths)


def fill(structs, member, path, stores):
    """The member's expected value. Adds to `stores` each leaf's path, type and numbers."""
    type_, lengths = member
    if lengths:
        parts = [((type_, lengths[1:]), f"[{n}]") for n in range(lengths[0])]
    elif type_ in structs:
        parts = [(part, f".{name}") for name, part in structs[type_].items()]
    elif type_.columns > 1:
        parts = [((type_._replace(columns=1), []), f"[{n}]") for n in range(type_.columns)]
    else:
        numbers = ", ".join(str((4 * len(stores) + n) % 127 + 1) for n in range(type_.length))
        stores.append((path, type_, numbers))
        return f"{type_}({numbers})"
    values = (fill(structs, part, path + step, stores) for part, step in parts)
    return f"{type_}{brackets(lengths)}({', '.join(values)})"


def opencl_name(type_):
    if isinstance(type_, str):
        return type_
    return OPENCL_NAMES[type_.kind] + (str(type_.length) if type_.length > 1 else "")


def opencl_kernel(structs, stores):
    lines = []
    for name, members in structs.items():
        lines.append("typedef struct {")
        for member, (type_, lengths) in members.items():
            columns = [type_.columns] if isinstance(type_, Type) and type_.columns > 1 else []
            lines.append(f"    {opencl_name(type_)} {member}{brackets(lengths + columns)};")
        lines.append(f"}} {name};")
    lines += ["kernel void test(global All *results) {", "    size_t i = get_global_id(0);"]
    lines += [f"    results[i]{path} = ({opencl_name(type_)})({numbers});"
              for path, type_, numbers in stores]
    return "\n".join([*lines, "}\n"])


def glsl_kernel(stores):
    lines = [f"    results[i]{path} = {type_}({numbers});" for path, type_, numbers in stores]
    return "\n".join(["void main() {", "    uint i = invocation_index();", *lines, "}\n"])


def spec(seeds, variant):
    """A variant is a layout, or "native": OpenCL C that reaches its compiler untranslated."""
    kinds = [*OPENCL_NAMES, "float16_t"] if variant in WITH_HALVES else list(OPENCL_NAMES)
    structs, members = {}, {}
    for seed in seeds:
        generator = Generator(seed, [kind for kind in KINDS if kind in kinds])
        # The byte before a struct shows its alignment, and the next one its size.
        members[f"before{seed}"] = Type("uint8_t"), []
        members[f"seed{seed}"] = generator.small_struct(), []
        structs.update(generator.structs)
    structs["All"] = members
    stores = []
    expect = {name: fill(structs, member, f".{name}", stores) for name, member in members.items()}
    is_native = variant == "native"
    return {
        "about": "A compiler puts the members of random structs where crosslane does.",
        "local": 2,
        "types": {name: {member: f"{type_}{brackets(lengths)}"
                         for member, (type_, lengths) in parts.items()}
                  for name, parts in structs.items()},
        "buffers": {"results": {"type": "All", "layout": "opencl" if is_native else variant,
                                "expect": expect}},
        **({"opencl_c": opencl_kernel(structs, stores)} if is_native
           else {"kernel": glsl_kernel(stores)}),
    }
