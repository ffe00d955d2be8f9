"""Specs made from tables of expressions. The kernel and the host model are given the same text.

A row is a result type, an expression in the inputs, and perhaps an absolute tolerance. Many rows
share one kernel, because building it is most of a case's time.
"""

import re

import yaml

PREFIXES = {"int": "i", "uint": "u", "float": "", "double": "d", "float16_t": "f16", "bool": "b"}


def shape(scalar, count):
    if count == 1:
        return scalar
    prefix = PREFIXES.get(scalar, scalar[0] + re.sub(r"\D", "", scalar))
    return f"{prefix}vec{count}"


def table(inputs, rows, local=32, active=None):
    def indexed(text):
        return re.sub(rf"(?<![.\w])({'|'.join(inputs)})\b", r"\1[i]", text)

    named = {f"{re.match(r'[A-Za-z]*', row[1])[0]}r{n}": row for n, row in enumerate(rows)}
    results = {"type": "Results", "expect": {name: indexed(row[1]) for name, row in named.items()}}
    tolerance = {name: {"absolute": row[2]} for name, row in named.items() if row[2:]}
    if tolerance:
        results["tolerance"] = tolerance
    if active:
        results["written"] = results["active"] = active
    lines = "".join(f"results[i].{name} = {text};\n" for name, text in results["expect"].items())
    return {
        "local": local,
        "groups": 2,
        "types": {"Results": {name: row[0] for name, row in named.items()}},
        "buffers": {**{name: {"type": kind, "init": init} for name, (kind, init) in inputs.items()},
                    "results": results},
        "kernel": "void main() {\nuint i = invocation_index();\n"
                  + (f"if ({active}) {{\n{lines}}}\n" if active else lines) + "}\n",
    }


def integers(scalar, count):
    t, u = shape(scalar, count), shape("uint", count)
    bits = int(re.sub(r"\D", "", scalar) or 32)
    rows = [(t, text) for text in (
        "a + b", "a - b", "a * b", "-a", "~a", "a & b | a ^ b", "a << n", "a >> n",
        f"a / (b & {t}(63) | {t}(2))", f"(a & {t}(127)) % (b & {t}(7) | {t}(1))",
        "min(a, b)", "max(a, b)", f"clamp(a, {t}(3), {t}(90))", "(a + b) >> 1", "(a * b) >> 3")]
    rows += [(shape(to, count), f"{shape(to, count)}(a)")
             for to in ("int8_t", "uint16_t", "int", "uint", "int64_t", "uint64_t")]
    if scalar[0] == "i":
        rows += [(t, "abs(a)"), (t, "sign(a)")]
    if count == 1:
        rows += [(u, f"uint({text})") for text in ("a < b", "a >= b", "a + b == b + a", "-a > b")]
        rows += [(t, "a > b ? a - b : b")]
    else:
        rows += [(u, f"{u}({name}(a, b))")
                 for name in ("lessThan", "lessThanEqual", "greaterThan", "equal", "notEqual")]
        rows += [(t, "mix(a, b, not(greaterThanEqual(a, b)))"), (scalar, "(a + b)[i % 3u]"),
                 (u, f"{u}(equal(lessThan(a, b), {shape('bool', count)}(n)))"),
                 ("uvec2", "uvec2(any(lessThan(a, b)), all(lessThan(a, b)))")]
    return table({"a": (t, f"i < 32u ? edge({t}, i) : random({t}, 1u)"),
                  "b": (t, f"i < 32u ? edge({t}, i / 3u) : random({t}, 2u)"),
                  "n": (u, f"random({u}, 3u) % {bits}u")}, rows)


def bit_fields():
    rows = [(t, text.format(a=f"{t}(a)", b=f"{t}(a.yx)")) for t in ("ivec2", "uvec2") for text in (
        "bitfieldExtract({a}, f.x, f.y)", "bitfieldInsert({a}, {b}, f.x, f.y)",
        "bitfieldReverse({a})")]
    rows += [("ivec2", f"{name}({t}(a))")
             for name in ("bitCount", "findLSB", "findMSB") for t in ("ivec2", "uvec2")]
    rows += [("uint", f"pack{name}") for name in (
        "Unorm4x8(x)", "Snorm4x8(x)", "Unorm2x16(x.xy)", "Snorm2x16(x.zw)", "Half2x16(x.xy)")]
    rows += [(f"vec{name[5]}", f"unpack{name}(a.x)", 1e-6)
             for name in ("Unorm4x8", "Snorm4x8", "Unorm2x16", "Snorm2x16")]
    rows += [("vec2", "unpackHalf2x16(a.y & 0xbfffbfffu | 0x04000400u)"),
             ("uvec4", "floatBitsToUint(x)"), ("u8vec4", "unpack8(a.y)"),
             ("uint64_t", "packUint2x32(a)")]
    return table({"a": ("uvec2", "uvec2(edge(uint, i), random(1u))"),
                  "f": ("ivec2", "i <= 32u ? ivec2(32u - i, i) : ivec2(i % 7u, i % 11u)"),
                  "x": ("vec4", "vec4(ivec4(random(uvec4, 2u) % 20u) * 2 - 19) * 0.0625")}, rows)


def quarters(scalar, count, seed, low, high):
    t, s, u = (shape(each, count) for each in (scalar, "int", "uint"))
    return t, f"{t}({s}(random({u}, {seed}u) % {high - low}u) + {low}) * {scalar}(0.25)"


def ties():
    """Apart from the other functions of doubles, since a driver gets this one wrong."""
    return table({"a": quarters("double", 1, 1, -14, 14), "v": quarters("double", 3, 1, -14, 14)},
                 [("double", "roundEven(a)"), ("dvec3", "roundEven(v)")])


def floats(scalar, count):
    """The inputs are small multiples of a quarter, so most results are exact."""
    t, s = shape(scalar, count), shape("int", count)
    near = {"float16_t": 0.2, "float": 1e-3, "double": 1e-3}[scalar]
    rows = [(t, text) for text in (
        "a * b - -a", "floor(a)", "ceil(a)", "trunc(a)", "fract(a)", "abs(a)",
        f"round(a + {t}(0.125))", "sign(a)", "min(a, b)", "max(a, b)", "step(a, b)", "fma(a, b, a)",
        f"clamp(a, {t}(-1), p)", "mix(a, b, p)", f"ldexp(a, {s}(b))", f"{t}({s}(a))",
        "faceforward(a, b, p)")]
    rows += [(t, text, near) for text in (
        "a / p", "sqrt(p)", "inversesqrt(p)", f"mod(a + {t}(0.125), p)", "normalize(p)",
        f"smoothstep({t}(-2), p, a)", f"reflect(a, normalize({t}(1)))",
        f"refract(normalize(p), normalize({t}(-1)), {scalar}(0.5))")]
    rows += [(scalar, "dot(a, b)"), (scalar, "length(a)", near), (scalar, "distance(a, b)", near),
             (s, f"{s}(isnan(a)) + {s}(isinf(a))")]
    if scalar != "double":
        rows += [(t, "roundEven(a)")]
    if count == 3:
        rows += [(t, "cross(a, b)"), (t, "mix(a, b, lessThan(a, p))")]
    if scalar == "float":
        rows += [(t, f"{name}(a * 0.2)", near) for name in (
            "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh", "atanh",
            "exp", "exp2", "radians", "degrees")]
        rows += [(t, text, near) for text in (
            "log(p)", "log2(p)", "acosh(p + 1.0)", "pow(p, a * 0.25)", "atan(a, p)")]
    ranges = {"a": (1, -14, 14), "b": (2, -14, 14), "p": (3, 1, 9)}
    return table({name: quarters(scalar, count, *ranges[name]) for name in ranges}, rows)


def matrices():
    rows = [("mat3", "m * n"), ("mat2", "n * m"), ("vec3", "m * v.xy"), ("vec2", "v.xyz * m"),
            ("mat3x2", "transpose(m) * 2.0 - n"), ("mat2x4", "outerProduct(v, v.wz)"),
            ("mat2x3", "matrixCompMult(m, -m)")]
    rows += [row for size in (2, 3, 4) for row in (
        ("float", f"determinant(mat{size}(q))", 0.1),
        (f"mat{size}", f"inverse(mat{size}(q))", 1e-4))]

    def small(seed, size):
        return f"vec{size}(random(uvec{size}, {seed}u) % 5u)"
    return table({"m": ("mat2x3", f"mat2x3({small(1, 3)}, {small(2, 3)})"),
                  "n": ("mat3x2", f"mat3x2({small(3, 3)}, {small(4, 3)})"),
                  "v": ("vec4", small(5, 4)),
                  "q": ("mat4",
                        f"mat4({', '.join(small(6 + k, 4) for k in range(4))}) + mat4(13)")},
                 rows, local=8)


def long_switch():
    cases = "".join(f"case {k * 50_000_000}u: found[i] = {k}u; break;\n" for k in range(80))
    return {"local": 32,
            "buffers": {"found": {"type": "uint", "expect": "i + 48u"}},
            "kernel": "void main() {\nuint i = invocation_index();\n"
                      f"switch ((i + 48u) * 50000000u) {{\n{cases}}}\n}}\n"}


# Whole quads, in a group that leaves the last subgroup partial at most sizes.
def lanes(inputs, rows, in_branch):
    return table(inputs, rows, local=44, active="i / 4u % 3u != 1u" if in_branch else None)


def ballots(in_branch):
    rows = [("uint", f"uint(subgroup{text})") for text in (
        "Elect()", "All(a > 0u)", "Any(a == 0u)", "AllEqual(i / 8u)", "AllEqual(uvec2(1u, a))",
        "AllEqual(a < 99u)", "BallotBitExtract(subgroupBallot(a > 4u), gl_SubgroupInvocationID)",
        "InverseBallot(uvec4(0x12345678u))")]
    rows += [("uint", f"subgroupBallot{name}(subgroupBallot(a > 4u || subgroupElect()))")
             for name in (
        "BitCount", "InclusiveBitCount", "ExclusiveBitCount", "FindLSB", "FindMSB")]
    rows += [("uvec4", f"gl_Subgroup{name}Mask") for name in ("Eq", "Ge", "Gt", "Le", "Lt")]
    rows += [("uvec4", "subgroupBallot(a > 4u)"), ("uint", "gl_SubgroupLtMask.x")]
    rows += [(t, f"subgroupBroadcastFirst({t}(a))") for t in ("uint", "dvec2", "int8_t")]
    return lanes({"a": ("uint", "random(1u) % 9u")}, rows, in_branch)


def exchanges(scalar, count, in_branch):
    t, lane = shape(scalar, count), "gl_SubgroupInvocationID"
    given = f"{t}(a)"
    calls = [f"Shuffle({{}}, {lane} ^ 2u)", "ShuffleXor({}, 3u)",
             "QuadBroadcast({}, 2u)", "QuadSwapHorizontal({})", "QuadSwapVertical({})",
             "QuadSwapDiagonal({})"] + ([] if in_branch else ["Broadcast({}, 1u)"])
    texts = [f"subgroup{call.format(given)}" for call in calls]
    # Only a lane's own quad is surely active, so what comes from beyond it is left out.
    texts += [f"mix({given}, subgroupShuffle{name}({given}, 1u), "
              f"{shape('bool', count)}({lane} % 4u != {edge}u))"
              for name, edge in (("Up", 0), ("Down", 3))]
    texts += [f"subgroup{kind}{name}({given}{', 4u' * (kind == 'Clustered')})"
              for kind in ("", "Inclusive", "Exclusive", "Clustered") for name in operators(scalar)
              if not (scalar == "bool" and name == "Xor" and kind.endswith("clusive"))]
    stored = shape("uint", count) if scalar == "bool" else t
    bits = f"random({shape('uint', count)}, 1u)"
    init = (f"{bits} % 4u" if scalar == "bool" else f"random({t}, 1u)" if "int" in scalar else
            f"{t}({bits} % 2u * 2u) - {t}(1)")
    rows = [(stored, f"{stored}({text})") for text in texts]
    return {"requires": "kernel.subgroup_size >= 4",
            **lanes({"a": (stored, init)}, rows, in_branch)}


def parity_scans():
    """Apart from the other operations on bools, because Intel's runtime gets these wrong."""
    rows = [("uint", f"uint(subgroup{kind}Xor(a > 3u))") for kind in ("Inclusive", "Exclusive")]
    return lanes({"a": ("uint", "random(1u) % 9u")}, rows, False)


def composed():
    """What PoCL 7.1 has no function for, and so is made from its shuffle and base functions."""
    lane = "gl_SubgroupInvocationID"
    rows = [("int", text) for text in (
        "subgroupMul(a | 1)", "subgroupInclusiveXor(a)", "subgroupExclusiveAnd(a)",
        "subgroupClusteredMin(a, 4u)", "subgroupQuadSwapVertical(a)", "int(subgroupElect())",
        "int(subgroupAllEqual(i / 44u))", f"mix(a, subgroupShuffleUp(a, 2u), {lane} >= 2u)",
        f"mix(a, subgroupShuffleDown(a, 1u), {lane} % 4u < 3u)")]
    return {"requires": "kernel.subgroup_size >= 4",
            **lanes({"a": ("int", "random(int, 1u)")}, rows, False)}


def operators(scalar):
    if scalar == "bool":
        return ["And", "Or", "Xor"]
    return ["Add", "Mul", "Min", "Max"] + (["And", "Or", "Xor"] if "int" in scalar else [])


def specs():
    for scalar, count in (("int", 1), ("int", 3), ("int8_t", 1), ("int8_t", 3),
                          ("uint16_t", 1), ("uint16_t", 4), ("int64_t", 3), ("uint64_t", 1)):
        yield f"core/{shape(scalar, count)}", integers(scalar, count)
    for folder, scalar in (("core", "float"), ("wide", "double"), ("half", "float16_t")):
        for count in (1, 3):
            yield f"{folder}/{shape(scalar, count)}", floats(scalar, count)
    yield "wide/ties", ties()
    yield "core/bit_fields", bit_fields()
    yield "core/matrices", matrices()
    yield "core/long_switch", long_switch()
    yield "subgroups/parity_scans", parity_scans()
    yield "subgroups/composed", composed()
    for place, types in (("together", [("int", 1), ("float", 2), ("bool", 1)]),
                         ("in_branch", [("int8_t", 1), ("uint64_t", 1), ("double", 1)])):
        in_branch = place == "in_branch"
        yield f"subgroups/{place}/ballots", ballots(in_branch)
        for scalar, count in types:
            yield f"subgroups/{place}/{shape(scalar, count)}", exchanges(scalar, count, in_branch)


def write(folder):
    for name, spec in specs():
        path = folder / f"{name}.yaml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(yaml.safe_dump(spec, sort_keys=False))
