/* The functions and variables of GL_KHR_shader_subgroup. */
#include "runner/model/builtin.h"

#define SUBGROUP(name, ...)                                                                        \
    {                                                                                              \
        name, __VA_ARGS__, .uses = USES_SUBGROUPS                                                  \
    }
#define LANE_FACT(member) .operation = &subgroup_lane, .parameter = offsetof(Lane, member)
#define ACROSS(lane_operation, combine)                                                            \
    &(lane_operation), .parameter = (combine), .across_lanes = true
#define TOO_WIDE(condition) .undefined_if = (condition), .reason = UNDEFINED_WIDE_BALLOT
#define UNIFORM(argument)                                                                          \
    .undefined_if = "!subgroupAllEqual(" argument ")", .reason = UNDEFINED_NOT_UNIFORM

#define ARITHMETIC(name, kinds, combine)                                                           \
    SUBGROUP("subgroup" name, "T", kinds, ACROSS(subgroup_reduce, combine)),                       \
        SUBGROUP("subgroupInclusive" name, "T", kinds, ACROSS(subgroup_inclusive, combine)),       \
        SUBGROUP("subgroupExclusive" name, "T", kinds, ACROSS(subgroup_exclusive, combine)),       \
        SUBGROUP("subgroupClustered" name, "T uint", kinds, ACROSS(subgroup_reduce, combine),      \
                 .undefined_if = "bad_cluster(b)", .reason = UNDEFINED_CLUSTER)

const Builtin subgroup_builtins[] = {
    {"lane", LANE_FACT(lane), .is_private = true},
    {"low_mask", "T", 1U << SCALAR_INT32, &integer_low_mask, .result = "uint", .is_private = true},
    {"lanes_below", "uint", .whole = "low_mask(int(a) - ivec4(0, 32, 64, 96))", .is_private = true},
    {"count_below", "uvec4 uint", .let = "bitCount(a & lanes_below(b))",
     .whole = "uint(t.x + t.y + t.z + t.w)", TOO_WIDE("b > 128u"), .is_private = true},
    {"bad_cluster", "uint",
     .whole = "!subgroupAllEqual(a) || bitCount(a) != 1 || a > gl_SubgroupSize",
     .is_private = true},
    /* The bits of a ballot that stand for lanes, of which one at least must be set. */
    {"some_lanes", "uvec4", .let = "a & lanes_below(gl_SubgroupSize)", .whole = "t",
     .undefined_if = "t == uvec4(0)", .reason = UNDEFINED_EMPTY_BALLOT, .is_private = true},

    SUBGROUP("gl_SubgroupID", LANE_FACT(subgroup)),
    SUBGROUP("gl_SubgroupInvocationID", LANE_FACT(lane)),
    SUBGROUP("gl_SubgroupSize", LANE_FACT(size)),
    SUBGROUP("gl_NumSubgroups", .operation = &subgroup_count),
    SUBGROUP("gl_SubgroupLtMask", .whole = "lanes_below(lane)", TOO_WIDE("lane > 127u")),
    SUBGROUP("gl_SubgroupLeMask", .whole = "lanes_below(lane + 1u)", TOO_WIDE("lane > 127u")),
    SUBGROUP("gl_SubgroupEqMask", .whole = "lanes_below(lane + 1u) ^ lanes_below(lane)",
             TOO_WIDE("lane > 127u")),
    SUBGROUP("gl_SubgroupGeMask", .whole = "lanes_below(gl_SubgroupSize) ^ lanes_below(lane)",
             TOO_WIDE("gl_SubgroupSize > 128u")),
    SUBGROUP("gl_SubgroupGtMask", .whole = "lanes_below(gl_SubgroupSize) ^ lanes_below(lane + 1u)",
             TOO_WIDE("gl_SubgroupSize > 128u")),

    SUBGROUP("subgroupElect", "", .whole = "subgroupExclusiveAdd(1u) == 0u"),
    SUBGROUP("subgroupAll", "bool", .whole = "subgroupAnd(a)"),
    SUBGROUP("subgroupAny", "bool", .whole = "subgroupOr(a)"),
    /* Nothing says whether a lone lane compares its NaN with itself. */
    SUBGROUP("subgroupAllEqual", "T", ANY_KIND,
             .whole = "subgroupAll(a == subgroupBroadcastFirst(a))",
             .undefined_if = "subgroupAdd(1u) == 1u && a != a", .reason = UNDEFINED_NAN),

    SUBGROUP("subgroupBroadcast", "T uint", ANY_KIND, .whole = "subgroupShuffle(a, b)",
             UNIFORM("b")),
    SUBGROUP("subgroupBroadcastFirst", "T", ANY_KIND,
             .whole = "subgroupShuffle(a, subgroupMin(lane))"),
    SUBGROUP("subgroupBallot", "bool", .whole = "subgroupOr(gl_SubgroupEqMask * uint(a))"),
    SUBGROUP("subgroupInverseBallot", "uvec4", .whole = "(a & gl_SubgroupEqMask) != uvec4(0)",
             UNIFORM("a")),
    SUBGROUP("subgroupBallotBitExtract", "uvec4 uint", .whole = "bool(a[b >> 5] >> (b & 31u) & 1u)",
             .undefined_if = "b >= gl_SubgroupSize", .reason = UNDEFINED_INDEX),
    SUBGROUP("subgroupBallotBitCount", "uvec4",
             .whole = "count_below(a, min(gl_SubgroupSize, 128u))"),
    SUBGROUP("subgroupBallotInclusiveBitCount", "uvec4", .whole = "count_below(a, lane + 1u)"),
    SUBGROUP("subgroupBallotExclusiveBitCount", "uvec4", .whole = "count_below(a, lane)"),
    SUBGROUP("subgroupBallotFindLSB", "uvec4", .let = "findLSB(some_lanes(a))",
             .whole =
                 "uint(t.x >= 0 ? t.x : t.y >= 0 ? t.y + 32 : t.z >= 0 ? t.z + 64 : t.w + 96)"),
    SUBGROUP("subgroupBallotFindMSB", "uvec4", .let = "findMSB(some_lanes(a))",
             .whole =
                 "uint(t.w >= 0 ? t.w + 96 : t.z >= 0 ? t.z + 64 : t.y >= 0 ? t.y + 32 : t.x)"),

    SUBGROUP("subgroupShuffle", "T uint", ANY_KIND, &subgroup_shuffle, .across_lanes = true),
    SUBGROUP("subgroupShuffleXor", "T uint", ANY_KIND, .whole = "subgroupShuffle(a, lane ^ b)"),
    SUBGROUP("subgroupShuffleUp", "T uint", ANY_KIND, .whole = "subgroupShuffle(a, lane - b)",
             .undefined_if = "b > lane", .reason = UNDEFINED_LANE),
    SUBGROUP("subgroupShuffleDown", "T uint", ANY_KIND, .whole = "subgroupShuffle(a, lane + b)",
             .undefined_if = "b >= gl_SubgroupSize", .reason = UNDEFINED_LANE),
    SUBGROUP("subgroupRotate", "T uint", ANY_KIND,
             .whole = "subgroupShuffle(a, (lane + b % gl_SubgroupSize) % gl_SubgroupSize)",
             UNIFORM("b")),
    {"rotate_cluster", "T uint uint", ANY_KIND,
     .whole = "subgroupShuffle(a, lane & ~(c - 1u) | lane + b & c - 1u)", UNIFORM("b"),
     .is_private = true},
    SUBGROUP("subgroupClusteredRotate", "T uint uint", ANY_KIND, .whole = "rotate_cluster(a, b, c)",
             .undefined_if = "bad_cluster(c)", .reason = UNDEFINED_CLUSTER),

    SUBGROUP("subgroupQuadBroadcast", "T uint", ANY_KIND,
             .whole = "subgroupShuffle(a, b < 4u ? lane & ~3u | b : ~0u)", UNIFORM("b")),
    SUBGROUP("subgroupQuadSwapHorizontal", "T", ANY_KIND, .whole = "subgroupShuffleXor(a, 1u)"),
    SUBGROUP("subgroupQuadSwapVertical", "T", ANY_KIND, .whole = "subgroupShuffleXor(a, 2u)"),
    SUBGROUP("subgroupQuadSwapDiagonal", "T", ANY_KIND, .whole = "subgroupShuffleXor(a, 3u)"),

    ARITHMETIC("Add", NUMBERS, COMBINE_ADD),
    ARITHMETIC("Mul", NUMBERS, COMBINE_MULTIPLY),
    ARITHMETIC("Min", NUMBERS, COMBINE_MIN),
    ARITHMETIC("Max", NUMBERS, COMBINE_MAX),
    ARITHMETIC("And", INTEGERS | BOOLS, COMBINE_AND),
    ARITHMETIC("Or", INTEGERS | BOOLS, COMBINE_OR),
    ARITHMETIC("Xor", INTEGERS | BOOLS, COMBINE_XOR),
    {0},
};
