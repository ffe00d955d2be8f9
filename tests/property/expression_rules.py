"""The forms that a random expression may take. Each is defined for all of its operands.

In a template, `{X}` is a random value and `$X` the name of a type, where X is a type's name or:

    T  the result's type             S  its scalar          V  a vector of S, of a random length
    B  bools of T's length           U  uints, N  ints      Z  S in a 4-vector
    I  any integers of T's length    F  any floats          A  any numbers
    C  a type that becomes T unasked                        X  any scalar or vector
    M  a matrix with T's length of rows and V's of columns, R its transpose, Q a square one

Floats are exact by construction, so no result depends on rounding, fusing or reordering. A *small*
float has so few bits that a sum of products of two is exact, and that result is *wide*. `{X}` is
small, `{X:wide}` wide, `{X:any}` any normal number, and `{X:same}` whatever the result may be.
`{X:unit}` is small and within 2 of zero, and `{X:raw}` is straight from a buffer.
"""

from typing import NamedTuple

SIGNED = ("int8_t", "int16_t", "int", "int64_t")
UNSIGNED = ("uint8_t", "uint16_t", "uint", "uint64_t")
INTEGERS = SIGNED + UNSIGNED
FLOATS = ("float16_t", "float", "double")
NUMBERS = INTEGERS + FLOATS
BOOL = ("bool",)
EVERY = NUMBERS + BOOL
WORDS = ("int", "uint")
VECTORS = (2, 3, 4)


class Rule(NamedTuple):
    template: str
    kinds: tuple
    lengths: tuple
    wide: bool
    # Vulkan promises that lanes come together after a branch only if all of them entered it.
    branches: bool
    needs_all_lanes: bool


def rules(kinds, *templates, lengths=(1, 2, 3, 4), wide=False, branches=False, all_lanes=False):
    kinds = (kinds,) if isinstance(kinds, str) else kinds
    return [Rule(text, kinds, lengths, wide, branches, all_lanes) for text in templates]


def each(template, words):
    return [template.replace("@", word) for word in words.split()]


STRUCTURE = [
    *rules(EVERY, "{bool} ? {T:same} : {T:same}", branches=True),
    *rules(EVERY, "mix({T:same}, {T:same}, {B})", "{Z:same}.$SWIZZLE",
           "$T[3]({T:same}, {T:same}, {T:same})[{uint} % 3u]"),
    *rules(EVERY, "{Z:same}[{int} & 3]", lengths=(1,)),
    *rules(EVERY, "$T({S:same})", "$T({S:same}, {Z:same})", lengths=VECTORS),
]

INTEGER = [
    *rules(INTEGERS, *each("{T} @ {T}", "+ - * & | ^"), *each("{T} @ {S}", "+ * ^"),
           *each("{C} @ {T}", "- * |"), *each("{T} @ $LITERAL", "+ - * &"),
           "-{T}", "~{T}", "{T} / ({T} & ~$S(1) | $S(2))", "{T} / ({T} & $S(63) | $S(1))",
           "({T} & $MAX) % ({T} & $MAX | $S(1))", "({T} & $MAX) % $S(7)",
           *each("{T} @ ({I} & $I($BITS - 1))", "<< >>"), *each("{T} @ $SHIFT", "<< >>"),
           *each("@({T}, {T})", "min max"), "min({T}, {S})",
           "clamp({T}, {T} & $S(31), {T} & $MAX | $S(32))", "$T({I})", "$T({I})", "$T({B})",
           "$T(abs({F:unit}) * $F(45))"),
    *rules(SIGNED, "abs({T})", "sign({T})", "$T({F:unit} * $F(45))"),
    *rules(WORDS, "bitfieldExtract({T}, {int} & 15, ({int} & 15) + 2)",
           "bitfieldExtract({T}, 0, int({uint} % 33u))", "bitfieldReverse({T})",
           "bitfieldInsert({T}, {T}, int({uint} % 17u), int({uint} % 17u))",
           "bitfieldInsert({T}, {T}, 0, int({bool}) * 32)"),
    *rules("int", *each("@({T})", "bitCount findLSB findMSB"),
           *each("@({U})", "bitCount findLSB findMSB"),
           *each("imulExtended@({T}, {T})", "High Low"), "frexpExponent({float*:any})",
           "frexpExponent({double*:any})", "floatBitsToInt({float*:raw})"),
    *rules("uint", *each("@({T}, {T})", "uaddCarry uaddCarryOut usubBorrow usubBorrowOut "
                         "umulExtendedHigh umulExtendedLow"),
           "floatBitsToUint(abs({float*}) + 1.0)"),
    *rules("int64_t", "doubleBitsToInt64({double*:raw})"),
    *rules("uint64_t", "doubleBitsToUint64(abs({double*}) + 1.0)"),
    *rules("int16_t", "float16BitsToInt16({float16_t*:raw})"),
    *rules("uint16_t", "float16BitsToUint16(abs({float16_t*}) + 1.0hf)"),
]

PACKING = [
    # Sevenths are never near a tie, once scaled by any of these functions' factors.
    *rules("uint", *each("pack@4x8(vec4({ivec4} >> 28) * 0.14285714)", "Unorm Snorm"),
           *each("pack@2x16(vec2({ivec2} >> 28) * 0.14285714)", "Unorm Snorm"),
           "packHalf2x16(abs({vec2}) + 1.0)", "packFloat2x16({f16vec2:raw})",
           "pack32({u8vec4})", "pack32({u16vec2})", lengths=(1,)),
    *rules("int", "pack32({i8vec4})", "packInt2x16({i16vec2})", lengths=(1,)),
    *rules("uint16_t", "pack16({u8vec2})", lengths=(1,)),
    *rules("int64_t", "packInt2x32({ivec2})", "pack64({i16vec4})", lengths=(1,)),
    *rules("uint64_t", "packUint2x32({uvec2})", "packUint4x16({u16vec4})", lengths=(1,)),
    *rules("uint", "unpackUint2x32({uint64_t})", "unpackDouble2x32({double:raw})", lengths=(2,)),
    *rules("int", "unpack32({int64_t})", lengths=(2,)),
    *rules("int16_t", "unpack16({int})", lengths=(2,)),
    *rules("uint16_t", "unpack16({uint64_t})", lengths=(4,)),
    *rules("int8_t", "unpack8({int})", lengths=(4,)),
    *rules("uint8_t", "unpack8({uint16_t})", lengths=(2,)),
    # The masks leave a normal number, with as few bits as a small or a wide one has.
    *rules("float", "unpackHalf2x16({uint} & 0x87ff87ffu | 0x40004000u)", lengths=(2,), wide=True),
    *rules("float16_t", "unpackFloat2x16({uint} & 0x83808380u | 0x40004000u)", lengths=(2,)),
    *rules("double", "packDouble2x32({uvec2} & uvec2(0, 0x803fc000u) | uvec2(0, 0x40000000u))",
           lengths=(1,)),
    *rules("float", "uintBitsToFloat({U} & 0x81f80000u | 0x40000000u)",
           "intBitsToFloat({N} & 0x81f80000 | 0x40000000)"),
    *rules("double", "int64BitsToDouble({int64_t*} & 0x003fc00000000000l | 0x4000000000000000l)"),
    *rules("float16_t", "uint16BitsToFloat16({uint16_t*} & 0x8380us | 0x4000us)"),
]

LOGICAL = [
    *rules(BOOL, *each("{A:any} @ {A:any}", "< <= > >="), *each("{X:any} @ {X:any}", "== !="),
           "!{T}", "{T} ^^ {T}", "any({V})", "all({V})", lengths=(1,)),
    *rules(BOOL, "{T} && {T}", "{T} || {T}", lengths=(1,), branches=True),
    *rules(BOOL, *each("@({A:any}, {A:any})", "lessThan lessThanEqual greaterThan "
                       "greaterThanEqual equal notEqual"),
           "not({T})", "equal({T}, {T})", lengths=VECTORS),
    *rules(BOOL, "$T({I} & $I(1))", "$T(trunc({F:unit}))"),
    *rules(BOOL, "$T($N(isnan({F:any})) + $N(isinf({F:any})) * 2 + $N({T}) & 1)"),
]

FLOAT = [
    *rules(FLOATS, "-{T:same}", *each("@({T:same})", "abs floor ceil trunc roundEven modfWhole"),
           *each("@({T:same}, {T:same})", "min max"), "max({T:same}, {S:same})",
           "clamp({T:same}, -abs({T:same}), abs({T:same}))", "sign({T:any})", "fract({T})",
           "modf({T})", "step({T:any}, {T:any})", "step({S}, {T})", "$T({B})", "$T({I} & $I(3))",
           "round({T} * $S(0.5) + $S($GRAIN / 4.0))", "$T(trunc({F:unit}))",
           "faceforward({T}, {T}, {T})"),
    *rules(FLOATS, *each("{T} @ {T}", "+ - *"), "{T} * {S}", "{S} - {T}", "{C} * {T}",
           "fma({T}, {T}, {T})", "mix({T}, {T}, fract({T}))", "mix({T}, {T}, fract({S}))",
           "frexp({T})", "ldexp({T}, ({N} & 3) - 1)", "reflect({T}, sign({T}))", wide=True),
    *rules(FLOATS, "dot({V}, {V})", "determinant($Q2({Z}))", lengths=(1,), wide=True),
    *rules(FLOATS, "cross({T}, {T})", lengths=(3,), wide=True),
    *rules(FLOATS, "{M} * {V}", "{V} * {R}", "({M} * {R})[{int} & 1]", "({M} - {M})[1]",
           "outerProduct({T}, {V})[{uint} % 2u]", "matrixCompMult({M}, {M})[0]",
           "({M} * {S})[1]", lengths=VECTORS, wide=True),
    *rules(FLOATS, "transpose({R})[{int} & 1]", lengths=VECTORS),
    # glslang 12 pads a matrix of halves with 32-bit zeros, which is not valid SPIR-V.
    *rules(FLOATS[1:], "$Q({M})[$LAST]", "(-$Q({S}))[1]", lengths=VECTORS),
]

GENERAL = STRUCTURE + INTEGER + PACKING + LOGICAL + FLOAT

SCANS = "subgroup subgroupInclusive subgroupExclusive"
LANE = "gl_SubgroupInvocationID"
SUBGROUP = [
    *rules(INTEGERS, *(form for operation in "Add Mul Min Max And Or Xor".split()
                       for form in each("@" + operation + "({T})", SCANS))),
    *rules(INTEGERS, *each("subgroupClustered@({T}, $CLUSTER)", "Add Mul Min Max And Or Xor")),
    *rules(BOOL, *each("@And({T})", SCANS), *each("@Or({T})", SCANS), *each("@Xor({T})", SCANS)),
    *rules(FLOATS, *each("@Add({T})", SCANS), "subgroupClusteredAdd({T}, $CLUSTER)", wide=True),
    *rules(FLOATS, *each("@Mul(sign({T}))", SCANS), *each("@Min({T:same})", SCANS)[:2],
           *each("@Max({T:same})", SCANS)[:2], "subgroupClusteredMax({T:same}, $CLUSTER)"),
    *rules(EVERY, "subgroupBroadcastFirst({T:same})"),
    *rules(EVERY, "subgroupBroadcast({T:same}, $QUAD)",
           "subgroupShuffle({T:same}, {uint} % gl_SubgroupSize)",
           "subgroupShuffleXor({T:same}, $QUAD)", "subgroupQuadBroadcast({T:same}, $QUAD)",
           "mix({T:same}, subgroupShuffleUp({T:same}, 2u), $B(" + LANE + " >= 2u))",
           "mix({T:same}, subgroupShuffleDown({T:same}, 1u), $B(" + LANE + " % 4u < 3u))",
           *each("subgroupQuadSwap@({T:same})", "Horizontal Vertical Diagonal"), all_lanes=True),
    *rules(BOOL, "subgroupElect()", "subgroupAll({T})", "subgroupAny({T})",
           "subgroupAllEqual({X})", "subgroupInverseBallot(subgroupBallot({T}))",
           "subgroupBallotBitExtract({uvec4}, {uint} % gl_SubgroupSize)", lengths=(1,)),
    *rules("uint", "subgroupBallot({bool})", *each("gl_Subgroup@Mask ^ {T}", "Eq Ge Gt Le Lt"),
           lengths=(4,)),
    *rules("uint", *each("subgroupBallot@BitCount({uvec4})", "Inclusive Exclusive"),
           "subgroupBallotBitCount({uvec4})",
           *each("subgroupBallotFind@({uvec4} | gl_SubgroupEqMask)", "LSB MSB"),
           *each("{T} + gl_@", "SubgroupID SubgroupInvocationID SubgroupSize"), lengths=(1,)),
]

# These round, so they stand only at the root, where a tolerance can cover them.
ROUNDING = [
    *rules(FLOATS[:2], *each("@({T:unit})", "sin cos atan sinh cosh tanh asinh exp exp2 radians "
                             "degrees"),
           *each("@({T:unit} * $S(0.25))", "tan asin acos atanh"),
           *each("@(abs({T}) + $S(1.5))", "log log2 acosh"),
           "atan(abs({T}) + $S(0.5), {T:unit} + $S(2.5))",
           "atan($S(-3) - {T:unit}, {T} - $S($GRAIN / 2.0))",
           "pow({T:unit} + $S(2.5), {T:unit})"),
    *rules(FLOATS, "{T} / (abs({T}) + $S(0.5))", "{T} / $S(-3)", "sqrt(abs({T}) + $S(1))",
           "inversesqrt(abs({T}) + $S(0.5))", "mod({T:unit} * $S(4) + $S($GRAIN / 2.0), $S(3))",
           "mod({T:unit} * $S(4) + $S($GRAIN / 2.0), $T(-1))", "normalize({T:unit} + $S(3))",
           "smoothstep($T(-1), abs({T:unit}), {T:unit})", "$T({F})",
           "refract({T:unit} * $S(0.25), {T:unit} * $S(0.25), $S(0.5))"),
    *rules(FLOATS[1:], "$T({I})", "{T:wide} * {T:wide}"),
    *rules(FLOATS, "length({V:unit} + $S(3))", "distance({V:unit}, {V:unit} + $S(5))",
           lengths=(1,)),
    *rules(FLOATS, "inverse({Q:unit} * $S(0.5) + $Q(6))[$LAST]",
           "$T(determinant({Q:unit} * $S(0.25) + $Q(1)))", lengths=VECTORS),
    *rules("float", "unpackUnorm2x16({uint})", "unpackSnorm2x16({uint})", lengths=(2,)),
    *rules("float", "unpackUnorm4x8({uint})", "unpackSnorm4x8({uint})", lengths=(4,)),
]
