/* The expressions that kernels are made of. Each guards its own operands. */
#include "runner/fuzz/generator.h"

#define ON_INTEGER (ON_SIGNED | ON_UNSIGNED)
#define ON_NUMBER (ON_INTEGER | ON_FLOAT)
#define ON_ALL (ON_NUMBER | ON_BOOL)

#define OWN "gl_SubgroupInvocationID"
/* A read of another lane counts only if that lane is there. */
#define FROM_LANE(read, id) "mix($c, " read ", $L(has_lane(" id ")))"
#define ARITHMETIC(name, flags)                                                                    \
    {"subgroup" name "($x)", flags, FEATURE_SUBGROUP_ARITHMETIC},                                  \
        {"subgroupInclusive" name "($x)", flags, FEATURE_SUBGROUP_ARITHMETIC},                     \
    {                                                                                              \
        "(gl_SubgroupSize < 4u ? $c : subgroupClustered" name "($x, $2u))", flags,                 \
            FEATURE_SUBGROUP_CLUSTERED                                                             \
    }
#define EXCLUSIVE(name, flags)                                                                     \
    {                                                                                              \
        "subgroupExclusive" name "($x)", flags, FEATURE_SUBGROUP_ARITHMETIC                        \
    }

const Operation operations[] = {
    {"($x + $x)", ON_NUMBER | GROWS_BY_SUM},
    {"($x - $x)", ON_NUMBER | GROWS_BY_SUM},
    {"($x * $x)", ON_NUMBER | GROWS_BY_PRODUCT},
    {"($x * $s)", ON_NUMBER | GROWS_BY_PRODUCT | ONLY_VECTOR},
    {"($x + $c)", ON_NUMBER | GROWS_BY_SUM},
    {"($x * $c)", ON_NUMBER | GROWS_BY_PRODUCT},
    {"(-$x)", ON_NUMBER},
    {"min($x, $x)", ON_NUMBER},
    {"max($x, $x)", ON_NUMBER},
    {"max($x, $c)", ON_NUMBER},
    {"clamp($x, $T($k), $T(9))", ON_NUMBER},
    {"abs($x)", ON_SIGNED | ON_FLOAT},
    {"sign($x)", ON_SIGNED | ON_FLOAT},
    {"mix($x, $x, $B)", ON_ALL},
    {"($b ? $x : $x)", ON_ALL | BRANCHES},
    {"$v.$z", ON_ALL},
    {"$v[$#$N]", ON_ALL | ONLY_SCALAR},
    {"$T($s, $v.$y)", ON_ALL | ONLY_VECTOR},

    {"($x / ($x | $T(1)))", ON_UNSIGNED},
    {"($x % ($x | $T(1)))", ON_UNSIGNED},
    {"($x / $T($k))", ON_INTEGER},
    {"($x % $T($k))", ON_UNSIGNED},
    {"($x / (($x & $T(63)) + $T(1)))", ON_SIGNED},
    {"($x / ($T(-2) - ($x & $T(63))))", ON_SIGNED},
    {"(($x & $T(127)) % (($x & $T(15)) + $T(1)))", ON_SIGNED},
    {"($x & $x)", ON_INTEGER},
    {"($x | $x)", ON_INTEGER},
    {"($x ^ $x)", ON_INTEGER},
    {"($x & $c)", ON_INTEGER},
    {"($x | $c)", ON_INTEGER},
    {"(~$x)", ON_INTEGER},
    {"($x << ($x & $T($w)))", ON_INTEGER},
    {"($x >> ($x & $T($w)))", ON_INTEGER},
    {"($x << $k)", ON_INTEGER},
    {"($x >> $k)", ON_INTEGER},
    {"($x >> $w)", ON_INTEGER},
    {"bitfieldReverse($x)", ON_INTEGER | ONLY_32_BITS},
    {"bitfieldExtract($x, int($#17), int($#17))", ON_INTEGER | ONLY_32_BITS},
    {"bitfieldExtract($x, $k, 8)", ON_INTEGER | ONLY_32_BITS},
    {"bitfieldInsert($x, $x, int($#17), int($#17))", ON_INTEGER | ONLY_32_BITS},
    {"$T(bitCount($U))", ON_INTEGER},
    {"$T(findLSB($U))", ON_INTEGER},
    {"$T(findMSB($U))", ON_INTEGER},
    {"$T(findMSB($I))", ON_INTEGER},
    {"$T($i)", ON_INTEGER | ON_BOOL},
    {"$T($i)", ON_INTEGER},
    {"$T($B)", ON_NUMBER},
    {"$T($J($f))", ON_INTEGER},
    {"$T(floatBitsToUint($F($U & 255u) + 1.0))", ON_INTEGER},

    {"($T($U & 31u) - $T(16))", ON_FLOAT},
    {"$T($I >> 27)", ON_FLOAT},
    {"$T($f)", ON_FLOAT},
    {"fma($x, $x, $x)", ON_FLOAT | GROWS_BY_PRODUCT},
    {"floor($x * $T(0.25))", ON_FLOAT},
    {"ceil($x * $T(0.25))", ON_FLOAT},
    {"trunc($x * $T(0.25))", ON_FLOAT},
    {"roundEven($x * $T(0.5))", ON_FLOAT},
    {"step($x, $x)", ON_FLOAT},
    {"ldexp($x, $I & 1)", ON_FLOAT | GROWS_BY_SUM},
    {"dot($v, $v)", ON_FLOAT | ONLY_SCALAR | GROWS_BY_PRODUCT},
    {"cross($v.xyx, $v.yyx).$z", ON_FLOAT | GROWS_BY_PRODUCT},
    {"($M($x, $x) * $v.xy)", ON_FLOAT | ONLY_VECTOR | GROWS_BY_PRODUCT},
    {"($v.yx * transpose($M($x, $x)))", ON_FLOAT | ONLY_VECTOR | GROWS_BY_PRODUCT},
    {"outerProduct($x, $v)[$#$N]", ON_FLOAT | ONLY_VECTOR | GROWS_BY_PRODUCT},
    {"matrixCompMult($M($x, $x), $M($x, $c))[$#2]", ON_FLOAT | ONLY_VECTOR | GROWS_BY_PRODUCT},

    {"($m < $m)", ON_BOOL | ONLY_SCALAR},
    {"($m >= $m)", ON_BOOL | ONLY_SCALAR},
    {"($m > $m)", ON_BOOL | ONLY_SCALAR},
    {"($m == $m)", ON_BOOL | ONLY_SCALAR},
    {"($#4 != 0u)", ON_BOOL | ONLY_SCALAR},
    {"($#2 == 0u)", ON_BOOL | ONLY_SCALAR},
    {"(!$x)", ON_BOOL | ONLY_SCALAR},
    {"($x ^^ $x)", ON_BOOL | ONLY_SCALAR},
    {"($x && $x)", ON_BOOL | ONLY_SCALAR | BRANCHES},
    {"($x || $x)", ON_BOOL | ONLY_SCALAR | BRANCHES},
    {"any($v)", ON_BOOL | ONLY_SCALAR},
    {"all($v)", ON_BOOL | ONLY_SCALAR},
    {"lessThan($m, $m)", ON_BOOL | ONLY_VECTOR},
    {"lessThanEqual($m, $m)", ON_BOOL | ONLY_VECTOR},
    {"notEqual($m, $m)", ON_BOOL | ONLY_VECTOR},
    {"not($x)", ON_BOOL | ONLY_VECTOR},

    {"subgroupElect()", ON_BOOL | ONLY_SCALAR, FEATURE_SUBGROUPS},
    {"$T(" OWN ")", ON_INTEGER, FEATURE_SUBGROUPS},
    {"$T(gl_SubgroupID + gl_SubgroupSize)", ON_INTEGER, FEATURE_SUBGROUPS},
    {"subgroupAny($x)", ON_BOOL | ONLY_SCALAR, FEATURE_SUBGROUP_VOTE},
    {"subgroupAll($x)", ON_BOOL | ONLY_SCALAR, FEATURE_SUBGROUP_VOTE},
    {"subgroupAllEqual($#2)", ON_BOOL | ONLY_SCALAR, FEATURE_SUBGROUP_VOTE},
    {"subgroupBroadcastFirst($x)", ON_ALL, FEATURE_SUBGROUP_BALLOT},
    {FROM_LANE("subgroupBroadcast($x, $2u - 1u)", "$2u - 1u"), ON_ALL, FEATURE_SUBGROUP_BALLOT},
    {"$T(subgroupBallot($b).x)", ON_INTEGER, FEATURE_SUBGROUP_BALLOT},
    {"$T(subgroupBallotBitCount(subgroupBallot($b)))", ON_INTEGER, FEATURE_SUBGROUP_BALLOT},
    {"$T(subgroupBallotInclusiveBitCount(subgroupBallot($b)))", ON_INTEGER, FEATURE_SUBGROUP_BALLOT},
    {"$T(subgroupBallotExclusiveBitCount(subgroupBallot($b)))", ON_INTEGER, FEATURE_SUBGROUP_BALLOT},
    {"$T(subgroupBallotFindLSB(subgroupBallot($b) | gl_SubgroupEqMask))", ON_INTEGER, FEATURE_SUBGROUP_BALLOT},
    {"$T(subgroupBallotFindMSB(subgroupBallot($b) | gl_SubgroupEqMask))", ON_INTEGER, FEATURE_SUBGROUP_BALLOT},
    {"$T((subgroupBallot($b) & gl_SubgroupLtMask).x)", ON_INTEGER, FEATURE_SUBGROUP_BALLOT},
    {"subgroupInverseBallot(subgroupBallot($x) >> 1)", ON_BOOL | ONLY_SCALAR, FEATURE_SUBGROUP_BALLOT},
    {"subgroupShuffle($x, subgroupBallotFindMSB(subgroupBallot(true)))", ON_ALL, FEATURE_SUBGROUP_SHUFFLE},
    {FROM_LANE("subgroupShuffle($x, " OWN " / $ku)", OWN " / $ku"), ON_ALL, FEATURE_SUBGROUP_SHUFFLE},
    {FROM_LANE("subgroupShuffleXor($x, $ku)", OWN " ^ $ku"), ON_ALL, FEATURE_SUBGROUP_SHUFFLE},
    {FROM_LANE("subgroupShuffleUp($x, $ku)", OWN " - $ku"), ON_ALL, FEATURE_SUBGROUP_SHUFFLE_RELATIVE},
    {FROM_LANE("subgroupShuffleDown($x, $ku)", OWN " + $ku"), ON_ALL, FEATURE_SUBGROUP_SHUFFLE_RELATIVE},
    {FROM_LANE("subgroupQuadSwapHorizontal($x)", OWN " ^ 1u"), ON_ALL, FEATURE_SUBGROUP_QUAD},
    {FROM_LANE("subgroupQuadSwapVertical($x)", OWN " ^ 2u"), ON_ALL, FEATURE_SUBGROUP_QUAD},
    {FROM_LANE("subgroupQuadSwapDiagonal($x)", OWN " ^ 3u"), ON_ALL, FEATURE_SUBGROUP_QUAD},
    {FROM_LANE("subgroupQuadBroadcast($x, 3u)", OWN " | 3u"), ON_ALL, FEATURE_SUBGROUP_QUAD},
    ARITHMETIC("Add", ON_NUMBER | GROWS_BY_LANES),
    ARITHMETIC("Mul", ON_INTEGER),
    ARITHMETIC("Min", ON_NUMBER),
    ARITHMETIC("Max", ON_NUMBER),
    ARITHMETIC("And", ON_INTEGER | ON_BOOL),
    ARITHMETIC("Or", ON_INTEGER | ON_BOOL),
    ARITHMETIC("Xor", ON_INTEGER | ON_BOOL),
    EXCLUSIVE("Add", ON_NUMBER | GROWS_BY_LANES),
    EXCLUSIVE("Mul", ON_INTEGER),
    EXCLUSIVE("Min", ON_INTEGER),
    EXCLUSIVE("Max", ON_INTEGER),
    EXCLUSIVE("And", ON_INTEGER | ON_BOOL),
    EXCLUSIVE("Or", ON_INTEGER | ON_BOOL),
    EXCLUSIVE("Xor", ON_INTEGER | ON_BOOL),
};

const unsigned operation_count = G_N_ELEMENTS(operations);
G_STATIC_ASSERT(G_N_ELEMENTS(operations) <= MAX_WEIGHTS);
