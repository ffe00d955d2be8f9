"""Random expressions. The kernel and the expectation have the same text."""

import random
import re

from expression_rules import FLOATS, GENERAL, INTEGERS, NUMBERS, ROUNDING, SIGNED, SUBGROUP
from glsl_types import BY_NAME, KINDS, Type

INVOCATIONS = 128
DEPTH = 3
# Seeds with the same needs share a kernel, so that a device that lacks a type runs the others.
VARIANTS = {
    "words": ("bool", "int", "uint", "float"),
    "wide": tuple(kind for kind in KINDS if kind != "float16_t"),
    "halves": tuple(KINDS),
    "subgroups": tuple(KINDS),
}
# A small float's bits before and after the point.
SMALL = {"float16_t": (2, 2), "float": (6, 4), "double": (12, 10)}
# Far wider than the APIs allow, since this tests what an expression means and not its precision.
TOLERANCES = {"float16_t": 2.0 ** -4, "float": 2.0 ** -8, "double": 2.0 ** -8}
PLACEHOLDER = re.compile(r"\{(\w+\*?)(?::(\w+))?\}|\$([A-Z]+2?)")

# The model's forms of the functions that have out parameters, as the kernel defines them.
COMPANIONS = {
    "uaddCarry": "$T @($T a, $T b) { $T c; return uaddCarry(a, b, c); }",
    "uaddCarryOut": "$T @($T a, $T b) { $T c; uaddCarry(a, b, c); return c; }",
    "usubBorrow": "$T @($T a, $T b) { $T c; return usubBorrow(a, b, c); }",
    "usubBorrowOut": "$T @($T a, $T b) { $T c; usubBorrow(a, b, c); return c; }",
    "umulExtendedHigh": "$T @($T a, $T b) { $T h, l; umulExtended(a, b, h, l); return h; }",
    "umulExtendedLow": "$T @($T a, $T b) { $T h, l; umulExtended(a, b, h, l); return l; }",
    "imulExtendedHigh": "$T @($T a, $T b) { $T h, l; imulExtended(a, b, h, l); return h; }",
    "imulExtendedLow": "$T @($T a, $T b) { $T h, l; imulExtended(a, b, h, l); return l; }",
    "modf": "$T @($T a) { $T whole; return modf(a, whole); }",
    "modfWhole": "$T @($T a) { $T whole; modf(a, whole); return whole; }",
    "frexp": "$T @($T a) { $N e; return frexp(a, e); }",
    "frexpExponent": "$N @($T a) { $N e; frexp(a, e); return e; }",
}


def kinds_named(template):
    names = re.findall(r"\{(\w+)", template)
    return {BY_NAME[name].kind for name in names if name in BY_NAME}


class Generator:
    def __init__(self, seed, variant):
        self.random = random.Random(seed)
        self.kinds = VARIANTS[variant]
        self.has_subgroups = variant == "subgroups"
        self.helpers = set()

    def kind(self, among):
        return self.random.choice([kind for kind in among if kind in self.kinds])

    def swizzle(self, length):
        return "".join(self.random.choices("xyzw", k=length))

    def leaf(self, type_, level):
        if type_.kind == "bool":
            return f"{type_}({self.leaf(Type('uint', type_.length), level)} & 2u)"
        member = ("any_" if level != "small" or type_.kind not in FLOATS else "small_") + type_.kind
        index = self.random.choice(["i", "i ^ 77u"])
        return f"operands[{index}].{member}.{self.swizzle(type_.length)}"

    def fits(self, rule, type_, in_branch):
        if in_branch and (rule.needs_all_lanes or (rule.branches and self.has_subgroups)):
            return False
        return (type_.kind in rule.kinds and type_.length in rule.lengths
                and kinds_named(rule.template) <= set(self.kinds))

    def value(self, type_, level, depth, in_branch):
        if type_.columns > 1:
            columns = (self.value(type_._replace(columns=1), level, depth - 1, in_branch)
                       for _ in range(type_.columns))
            return f"{type_}({', '.join(columns)})"
        if level == "unit":
            # Flooring keeps the result small.
            value = self.value(type_, "small", depth, in_branch)
            scale = 2.0 ** (3 - SMALL[type_.kind][0])
            return f"(floor({value} * {type_.kind}({scale})) * {type_.kind}(0.25))"
        if level == "raw" or depth <= 0 or (depth < DEPTH - 1 and self.random.random() < 0.2):
            return self.leaf(type_, "small" if level == "wide" else level)
        table = SUBGROUP if self.has_subgroups and self.random.random() < 0.4 else GENERAL
        rule = self.random.choice([rule for rule in table if self.fits(rule, type_, in_branch)])
        text = self.expand(rule, type_, level, depth, in_branch or rule.branches)
        return self.shrink(text, type_) if rule.wide and level == "small" else text

    def shrink(self, text, type_):
        """Keeps some middle bits of a wide float."""
        before, after = SMALL[type_.kind]
        whole = Type("int64_t" if type_.kind == "double" else "int", type_.length)
        half = 2 ** (before + after)
        bits = f"({whole}({text} * {type_.kind}({2 ** after})) & {2 * half - 1}) - {half}"
        return f"({type_}({bits}) * {type_.kind}({2.0 ** -after}))"

    def letters(self, type_):
        kind, length = type_.kind, type_.length
        other = self.random.randint(2, 4)
        family = FLOATS if kind in FLOATS else INTEGERS
        earlier = [each for each in list(KINDS)[:list(KINDS).index(kind) + 1] if each in family]
        return {
            "T": type_, "S": Type(kind), "V": Type(kind, other), "Z": Type(kind, 4),
            "B": Type("bool", length), "U": Type("uint", length), "N": Type("int", length),
            "I": Type(self.kind(INTEGERS), length), "F": Type(self.kind(FLOATS), length),
            "A": Type(self.kind(NUMBERS), length), "C": Type(self.kind(earlier or [kind]), length),
            "X": Type(self.kind(KINDS), self.random.randint(1, 4)),
            "M": Type(kind, length, other), "R": Type(kind, other, length),
            "Q": Type(kind, length, length), "Q2": Type(kind, 2, 2),
        }

    def constants(self, type_):
        bits = type_.bits
        literal = self.random.choice([1, 2 ** bits - 1, self.random.getrandbits(bits)])
        suffix = "ul" if bits == 64 else "u"
        return {
            "BITS": bits, "SHIFT": self.random.randrange(bits), "LAST": type_.length - 1,
            "MAX": f"{type_.kind}({2 ** (bits - (type_.kind in SIGNED)) - 1:#x}{suffix})",
            "LITERAL": f"{type_.kind}({literal:#x}{suffix})",
            "SWIZZLE": self.swizzle(type_.length),
            "GRAIN": 2.0 ** -SMALL.get(type_.kind, (0, 0))[1],
            "CLUSTER": f"{self.random.choice([1, 2, 4])}u", "QUAD": f"{self.random.randrange(4)}u",
        }

    def expand(self, rule, type_, level, depth, in_branch):
        names = {**self.letters(type_), **self.constants(type_)}
        operands = []

        def fill(match):
            name, wanted, constant = match.groups()
            if constant:
                return str(names[constant])
            operand = names.get(name) or BY_NAME.get(name) or Type(name[:-1], type_.length)
            operands.append(operand)
            wanted = level if wanted == "same" else wanted or "small"
            return self.value(operand, wanted, depth - 1, in_branch)

        text = PLACEHOLDER.sub(fill, rule.template)
        function = text.partition("(")[0]
        if function in COMPANIONS:
            helper = COMPANIONS[function].replace("@", function).replace("$T", str(operands[0]))
            self.helpers.add(helper.replace("$N", str(names["N"])))
        return f"({text})"

    def root(self):
        """The type, the text and the tolerance of an expression."""
        type_ = Type(self.kind(KINDS), self.random.randint(1, 4))
        if type_.kind in FLOATS and self.random.random() < 0.4:
            rule = self.random.choice([rule for rule in ROUNDING if self.fits(rule, type_, False)])
            return type_, self.expand(rule, type_, "small", DEPTH, False), TOLERANCES[type_.kind]
        text = self.value(type_, "any", DEPTH, False)
        if type_.kind == "bool":
            type_ = Type("uint", type_.length)
            text = f"{type_}{text}"
        return type_, text, None


def operand_members(kinds):
    """The members of an operand, with their initial values: edges in a third of the elements."""
    for number, kind in enumerate(KINDS):
        if kind == "bool" or kind not in kinds:
            continue
        vector = Type(kind, 4)
        edge = f"edge({vector}, random({number}u) % (normal_edge_count({vector}) - 3u))"
        if kind in FLOATS:
            before, after = SMALL[kind]
            whole = f"random(ivec4, {number}u) >> {31 - before - after}"
            yield f"small_{kind}", vector, f"{vector}({whole}) * {kind}({2.0 ** -after})"
            # The sign of a zero is not kept by every operation, and would show in a bit cast.
            edge = f"mix({edge}, {vector}(0), equal({edge}, {vector}(0)))"
        yield f"any_{kind}", vector, f"i % 3u == 0u ? {edge} : random({vector}, {number}u)"


def spec(seeds, variant):
    types, texts, tolerances, helpers = {}, {}, {}, set()
    for seed in seeds:
        generator = Generator(seed, variant)
        type_, texts[f"seed{seed}"], tolerance = generator.root()
        types[f"seed{seed}"] = str(type_)
        helpers |= generator.helpers
        if tolerance:
            tolerances[f"seed{seed}"] = {"absolute": tolerance, "relative": tolerance}
    members = list(operand_members(VARIANTS[variant]))
    results = {"type": "Results", "expect": texts}
    if tolerances:
        results["tolerance"] = tolerances
    # With the stores last, a compiler can share the loads, and has far less to do.
    stores = [f"    {types[name]} {name} = {text};" for name, text in texts.items()]
    stores += [f"    results[i].{name} = {name};" for name in texts]
    return {
        "about": "Random expressions give what the host model says.",
        **({"requires": "kernel.subgroup_size >= 4u"} if variant == "subgroups" else {}),
        "local": INVOCATIONS,
        "types": {"Operands": {name: str(type_) for name, type_, _ in members}, "Results": types},
        "buffers": {
            "operands": {"type": "Operands", "init": {name: text for name, _, text in members}},
            "results": results,
        },
        "kernel": "\n".join([*sorted(helpers), "void main() {", "    uint i = invocation_index();",
                             *stores, "}\n"]),
    }
