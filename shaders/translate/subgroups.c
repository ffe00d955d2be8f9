/* Subgroup operations: each takes the first of its routes that the dialect and the place allow. */
#include "shaders/translate/translator.h"

typedef enum {
    ELECT,
    ALL,
    ANY,
    ALL_EQUAL,
    BROADCAST,
    BROADCAST_FIRST,
    BALLOT,
    INVERSE_BALLOT,
    BIT_EXTRACT,
    BIT_COUNT,
    INCLUSIVE_BIT_COUNT,
    EXCLUSIVE_BIT_COUNT,
    FIND_LSB,
    FIND_MSB,
    SHUFFLE,
    SHUFFLE_XOR,
    SHUFFLE_UP,
    SHUFFLE_DOWN,
    QUAD_BROADCAST,
    QUAD_SWAP,
    ROTATE,
    CLUSTERED_ROTATE,
    /* In the order of SpvGroupOperation, like the three bit counts. */
    REDUCE,
    INCLUSIVE_SCAN,
    EXCLUSIVE_SCAN,
    CLUSTERED,
} Action;

/*
 * In a pattern, $3 is the PTX mask of active lanes. $4 names the arithmetic, such as "add", or is
 * the size of the clusters that rotate.
 */
typedef struct {
    Action action;
    unsigned requirements; /* of Ability */
    const char *pattern;
    bool is_lane; /* the pattern gives the lane for a SHUFFLE */
} Route;

enum {
    PTX = HAS_PTX_SUBGROUPS,
    /* OpenCL's base functions must be reached by the whole subgroup. */
    WHOLE = HAS_SUBGROUPS | IS_CONVERGED,
    BASE = WHOLE | IS_BASE_TYPE,
    BASE_ARITHMETIC = BASE | IS_BASE_OPERATION,
    GATHER = WHOLE | HAS_SHUFFLE,
};

static const Route routes[] = {
    {ELECT, HAS_VOTE, "sub_group_elect()"},
    {ELECT, WHOLE, "get_sub_group_local_id() == 0"},
    {ELECT, HAS_BALLOT, "glsl_elect()"},
    {ELECT, PTX, "ptx_lane() == ptx_first($3)"},
    {ALL, WHOLE, "sub_group_all($1)"},
    {ALL, HAS_VOTE, "sub_group_non_uniform_all($1)"},
    {ALL, HAS_BALLOT, "all(sub_group_ballot(!$1) == 0u)"},
    {ALL, PTX, "ptx_ballot($3, !$1) == 0u"},
    {ANY, WHOLE, "sub_group_any($1)"},
    {ANY, HAS_VOTE, "sub_group_non_uniform_any($1)"},
    {ANY, HAS_BALLOT, "any(sub_group_ballot($1) != 0u)"},
    {ANY, PTX, "ptx_ballot($3, $1) != 0u"},
    {ALL_EQUAL, HAS_VOTE, "sub_group_non_uniform_all_equal($1)"},
    {ALL_EQUAL, BASE, "sub_group_all($1 == sub_group_broadcast($1, 0u))"},
    {ALL_EQUAL, HAS_BALLOT, "all(sub_group_ballot($1 != sub_group_broadcast_first($1)) == 0u)"},
    {ALL_EQUAL, PTX, "ptx_ballot($3, $1 != ptx_shuffle_$A($3, $1, ptx_first($3))) == 0u"},

    {BROADCAST, BASE, "sub_group_broadcast($1, $2)"},
    {BROADCAST, HAS_BALLOT, "sub_group_non_uniform_broadcast($1, $2)"},
    {BROADCAST, 0, "$2", true},
    {BROADCAST_FIRST, HAS_BALLOT, "sub_group_broadcast_first($1)"},
    {BROADCAST_FIRST, PTX, "ptx_first($3)", true},
    {BALLOT, HAS_BALLOT, "sub_group_ballot($1)"},
    {BALLOT, PTX, "ptx_mask(ptx_ballot($3, $1))"},
    {INVERSE_BALLOT, HAS_BALLOT, "sub_group_inverse_ballot($1)"},
    {INVERSE_BALLOT, PTX, "$1.x >> ptx_lane() & 1u"},
    {BIT_EXTRACT, HAS_BALLOT, "sub_group_ballot_bit_extract($1, $2)"},
    {BIT_EXTRACT, PTX, "$1.x >> $2 & 1u"},
    {BIT_COUNT, HAS_BALLOT, "sub_group_ballot_bit_count($1)"},
    {BIT_COUNT, PTX, "popcount($1.x)"},
    {INCLUSIVE_BIT_COUNT, HAS_BALLOT, "sub_group_ballot_inclusive_scan($1)"},
    {INCLUSIVE_BIT_COUNT, PTX, "popcount($1.x & ~(~1u << ptx_lane()))"},
    {EXCLUSIVE_BIT_COUNT, HAS_BALLOT, "sub_group_ballot_exclusive_scan($1)"},
    {EXCLUSIVE_BIT_COUNT, PTX, "popcount($1.x & ~(~0u << ptx_lane()))"},
    {FIND_LSB, HAS_BALLOT, "sub_group_ballot_find_lsb($1)"},
    {FIND_LSB, PTX, "ptx_first($1.x)"},
    {FIND_MSB, HAS_BALLOT, "sub_group_ballot_find_msb($1)"},
    {FIND_MSB, PTX, "(uint)glsl_find_msb_uint($1.x)"},

    {SHUFFLE, HAS_SHUFFLE, "sub_group_shuffle($1, $2)"},
    {SHUFFLE, HAS_INTEL_SHUFFLE | IS_WIDE_TYPE, "intel_sub_group_shuffle($1, $2)"},
    {SHUFFLE, HAS_INTEL_SHUFFLE, "($T)intel_sub_group_shuffle((int)$1, $2)"},
    {SHUFFLE, PTX, "ptx_shuffle_$T($3, $1, $2)"},
    {SHUFFLE_XOR, HAS_SHUFFLE, "sub_group_shuffle_xor($1, $2)"},
    {SHUFFLE_XOR, PTX, "ptx_lane() ^ $2", true},
    {SHUFFLE_XOR, 0, "get_sub_group_local_id() ^ $2", true},
    {SHUFFLE_UP, HAS_RELATIVE, "sub_group_shuffle_up($1, $2)"},
    {SHUFFLE_UP, PTX, "ptx_lane() - $2", true},
    {SHUFFLE_UP, 0, "sub_sat(get_sub_group_local_id(), $2)", true},
    {SHUFFLE_DOWN, HAS_RELATIVE, "sub_group_shuffle_down($1, $2)"},
    {SHUFFLE_DOWN, PTX, "ptx_lane() + $2", true},
    {SHUFFLE_DOWN, 0, "min(get_sub_group_local_id() + $2, get_sub_group_size() - 1u)", true},
    {QUAD_BROADCAST, PTX, "(ptx_lane() & ~3u) + $2", true},
    {QUAD_BROADCAST, 0, "(get_sub_group_local_id() & ~3u) + $2", true},
    {QUAD_SWAP, PTX, "ptx_lane() ^ ($2 + 1u)", true},
    {QUAD_SWAP, 0, "get_sub_group_local_id() ^ ($2 + 1u)", true},
    {ROTATE, HAS_ROTATE, "sub_group_rotate($1, as_int($2))"},
    {ROTATE, PTX, "(ptx_lane() + $2) % 32u", true},
    {ROTATE, 0, "(get_sub_group_local_id() + $2) % get_max_sub_group_size()", true},
    {CLUSTERED_ROTATE, HAS_ROTATE, "sub_group_clustered_rotate($1, as_int($2), $4)"},
    {CLUSTERED_ROTATE, PTX, "(ptx_lane() & -$4) + (ptx_lane() + $2) % $4", true},
    {CLUSTERED_ROTATE, 0, "(get_sub_group_local_id() & -$4) + (get_sub_group_local_id() + $2) % $4",
     true},

    {REDUCE, BASE_ARITHMETIC, "sub_group_reduce_$4($1)"},
    {REDUCE, HAS_ARITHMETIC, "sub_group_non_uniform_reduce_$4($1)"},
    {REDUCE, GATHER, "glsl_gather_$4_$T($1, 0u, ~0u)"},
    {REDUCE, PTX, "ptx_gather_$4_$T($3, $1, ~0u)"},
    {INCLUSIVE_SCAN, BASE_ARITHMETIC, "sub_group_scan_inclusive_$4($1)"},
    {INCLUSIVE_SCAN, HAS_ARITHMETIC, "sub_group_non_uniform_scan_inclusive_$4($1)"},
    {INCLUSIVE_SCAN, GATHER, "glsl_gather_$4_$T($1, 0u, get_sub_group_local_id() + 1u)"},
    {INCLUSIVE_SCAN, PTX, "ptx_gather_$4_$T($3, $1, ~(~1u << ptx_lane()))"},
    {EXCLUSIVE_SCAN, BASE_ARITHMETIC, "sub_group_scan_exclusive_$4($1)"},
    {EXCLUSIVE_SCAN, HAS_ARITHMETIC, "sub_group_non_uniform_scan_exclusive_$4($1)"},
    {EXCLUSIVE_SCAN, GATHER, "glsl_gather_$4_$T($1, 0u, get_sub_group_local_id())"},
    {EXCLUSIVE_SCAN, PTX, "ptx_gather_$4_$T($3, $1, ~(~0u << ptx_lane()))"},
    {CLUSTERED, HAS_CLUSTERED, "sub_group_clustered_reduce_$4($1, $2)"},
    {CLUSTERED, GATHER, "glsl_gather_$4_$T($1, get_sub_group_local_id() & -$2, $2)"},
    {CLUSTERED, PTX, "ptx_gather_$4_$T($3, $1, ptx_cluster($2))"},
};

typedef struct {
    SpvOp opcode;
    const char *name; /* in GLSL */
    Action action;
    const char *extension; /* the one that would serve everywhere */
    const char *arithmetic;
    CTypeKind kind; /* how arithmetic reads integers */
} Collective;

static const char vote[] = "cl_khr_subgroup_non_uniform_vote";
static const char ballot[] = "cl_khr_subgroup_ballot";
static const char shuffle[] = "cl_khr_subgroup_shuffle";
static const char arithmetic[] = "cl_khr_subgroup_non_uniform_arithmetic";

static const Collective collectives[] = {
    {SpvOpGroupNonUniformElect, "Elect", ELECT, vote},
    {SpvOpGroupNonUniformAll, "All", ALL, vote},
    {SpvOpGroupNonUniformAny, "Any", ANY, vote},
    {SpvOpGroupNonUniformAllEqual, "AllEqual", ALL_EQUAL, vote},
    {SpvOpGroupNonUniformBroadcast, "Broadcast", BROADCAST, ballot},
    {SpvOpGroupNonUniformBroadcastFirst, "BroadcastFirst", BROADCAST_FIRST, ballot},
    {SpvOpGroupNonUniformBallot, "Ballot", BALLOT, ballot},
    {SpvOpGroupNonUniformInverseBallot, "InverseBallot", INVERSE_BALLOT, ballot},
    {SpvOpGroupNonUniformBallotBitExtract, "BallotBitExtract", BIT_EXTRACT, ballot},
    {SpvOpGroupNonUniformBallotBitCount, "BallotBitCount", BIT_COUNT, ballot},
    {SpvOpGroupNonUniformBallotFindLSB, "BallotFindLSB", FIND_LSB, ballot},
    {SpvOpGroupNonUniformBallotFindMSB, "BallotFindMSB", FIND_MSB, ballot},
    {SpvOpGroupNonUniformShuffle, "Shuffle", SHUFFLE, shuffle},
    {SpvOpGroupNonUniformShuffleXor, "ShuffleXor", SHUFFLE_XOR, shuffle},
    {SpvOpGroupNonUniformShuffleUp, "ShuffleUp", SHUFFLE_UP, shuffle},
    {SpvOpGroupNonUniformShuffleDown, "ShuffleDown", SHUFFLE_DOWN, shuffle},
    {SpvOpGroupNonUniformQuadBroadcast, "QuadBroadcast", QUAD_BROADCAST, shuffle},
    {SpvOpGroupNonUniformQuadSwap, "QuadSwap", QUAD_SWAP, shuffle},
    {SpvOpGroupNonUniformRotateKHR, "Rotate", ROTATE, "cl_khr_subgroup_rotate"},
    {SpvOpGroupNonUniformIAdd, "Add", REDUCE, arithmetic, "add", CTYPE_UNSIGNED},
    {SpvOpGroupNonUniformFAdd, "Add", REDUCE, arithmetic, "add"},
    {SpvOpGroupNonUniformIMul, "Mul", REDUCE, arithmetic, "mul", CTYPE_UNSIGNED},
    {SpvOpGroupNonUniformFMul, "Mul", REDUCE, arithmetic, "mul"},
    {SpvOpGroupNonUniformSMin, "Min", REDUCE, arithmetic, "min", CTYPE_SIGNED},
    {SpvOpGroupNonUniformUMin, "Min", REDUCE, arithmetic, "min", CTYPE_UNSIGNED},
    {SpvOpGroupNonUniformFMin, "Min", REDUCE, arithmetic, "min"},
    {SpvOpGroupNonUniformSMax, "Max", REDUCE, arithmetic, "max", CTYPE_SIGNED},
    {SpvOpGroupNonUniformUMax, "Max", REDUCE, arithmetic, "max", CTYPE_UNSIGNED},
    {SpvOpGroupNonUniformFMax, "Max", REDUCE, arithmetic, "max"},
    {SpvOpGroupNonUniformBitwiseAnd, "And", REDUCE, arithmetic, "and"},
    {SpvOpGroupNonUniformBitwiseOr, "Or", REDUCE, arithmetic, "or"},
    {SpvOpGroupNonUniformBitwiseXor, "Xor", REDUCE, arithmetic, "xor"},
    {SpvOpGroupNonUniformLogicalAnd, "And", REDUCE, arithmetic, "logical_and"},
    {SpvOpGroupNonUniformLogicalOr, "Or", REDUCE, arithmetic, "logical_or"},
    {SpvOpGroupNonUniformLogicalXor, "Xor", REDUCE, arithmetic, "logical_xor"},
};

/* One instruction, on its way to a route. */
typedef struct {
    const Collective *collective;
    Action action;
    Operand operands[4];
} Call;

const char *subgroup_lanes(Translator *translator)
{
    const char *name = identifier_for_local(translator, "lanes");
    emit_line(translator, "uint %s = %s;", name,
              translator->divergent ? "ptx_active_lanes()" : "ptx_all_lanes()");
    return name;
}

/* Vulkan promises that a subgroup which split here has come together. A warp need not have. */
void subgroup_reconverge(Translator *translator)
{
    if (translator->uses_lanes && translator->abilities & PTX && !translator->divergent)
        emit_line(translator, "ptx_converge(ptx_all_lanes());");
}

const char *subgroup_note_lanes(Translator *translator)
{
    bool is_needed = translator->uses_lanes && translator->abilities & PTX && translator->divergent;
    return is_needed ? subgroup_lanes(translator) : NULL;
}

void subgroup_meet(Translator *translator, const char *lanes)
{
    if (lanes)
        emit_line(translator, "ptx_converge(%s);", lanes);
}

static unsigned circumstances(Translator *translator, const Call *call)
{
    const CType *type = call->operands[0].type;
    const char *const base_operations[] = {"add", "min", "max", NULL};
    unsigned present = translator->abilities | (translator->divergent ? 0 : IS_CONVERGED);
    if (!type || !ctype_is_integer(type) || type->bits >= 32)
        present |= IS_WIDE_TYPE;
    if (present & (IS_WIDE_TYPE | HAS_SMALL_TYPES))
        present |= IS_BASE_TYPE;
    if (call->collective->arithmetic &&
        g_strv_contains(base_operations, call->collective->arithmetic))
        present |= IS_BASE_OPERATION;
    return present;
}

static const char *take_route(Translator *translator, Call call, const CType *type)
{
    unsigned present = circumstances(translator, &call);
    for (const Route *route = routes; route < routes + G_N_ELEMENTS(routes); route++) {
        if (route->action != call.action || route->requirements & ~present)
            continue;
        const char *text = operand_expand(translator, route->pattern, type, call.operands);
        if (!route->is_lane)
            return text;
        call.action = SHUFFLE;
        call.operands[1].text = text;
        return take_route(translator, call, type);
    }
    bool is_clustered = call.action == CLUSTERED;
    translator_refuse(translator, "subgroup%s%s%s needs %s", is_clustered ? "Clustered" : "",
                      call.collective->name,
                      translator->divergent ? " in a branch or loop, or after a return," : "",
                      is_clustered ? "cl_khr_subgroup_clustered_reduce"
                                   : call.collective->extension);
    return "";
}

/* OpenCL's functions take and give ints for bools, and any value but 0 is true. */
static const char *call_on_scalar(Translator *translator, Call call, const CType *type)
{
    Operand *value = &call.operands[0];
    CTypeKind kind = call.collective->kind;
    Operand result = {.type = type};
    if (value->type && value->type->kind == CTYPE_BOOL) {
        const CType *integer = ctype_with_kind(translator, value->type, CTYPE_SIGNED);
        *value = (Operand){operand_expand(translator, "(int)$1", integer, value), integer};
    } else if (kind == CTYPE_SIGNED || kind == CTYPE_UNSIGNED) {
        *value = operand_as(translator, *value, kind);
        result.type = value->type;
    }
    if (type->kind == CTYPE_BOOL)
        result.type = ctype_with_kind(translator, type, CTYPE_SIGNED);
    result.text = take_route(translator, call, result.type);
    if (type->kind == CTYPE_BOOL)
        return operand_expand(translator, "(bool)$1", type, &result);
    return operand_as(translator, result, type->kind).text;
}

/* A statement for each component, so that every lane makes the calls in one order. */
static const char *call_on_components(Translator *translator, Call call, const CType *type)
{
    Operand vector = call.operands[0];
    Operand part = {.type = ctype_part(translator, type, 0)};
    const char *list = NULL;
    for (unsigned i = 0; i < vector.type->count; i++) {
        call.operands[0] = operand_part(translator, vector, i);
        part.text = call_on_scalar(translator, call, part.type);
        list = translator_join(translator, list, call.action == ALL_EQUAL ? " && " : ", ",
                               operand_pin(translator, part).text);
    }
    return translator_format(translator, "(%s)(%s)", ctype_name(translator, type), list);
}

/* A lane or a distance may have any width, but OpenCL's overloads are chosen by its being a uint.
 */
static Operand take_lane(Translator *translator, uint32_t id)
{
    Operand lane = operand_as(translator, operand_take_simple(translator, id), CTYPE_UNSIGNED);
    const CType *word = ctype_numeric(translator, CTYPE_UNSIGNED, 32, 1);
    if (lane.type == word)
        return lane;
    return (Operand){operand_expand(translator, "(uint)$1", word, &lane), word};
}

static Call read_call(Translator *translator, const Instruction *instruction,
                      const Collective *collective)
{
    Call call = {collective, collective->action, {[3] = {collective->arithmetic}}};
    unsigned next = 1;
    if (call.action == REDUCE || call.action == BIT_COUNT)
        call.action += instruction->operands[next++];
    if (next < instruction->count)
        call.operands[0] = operand_take_simple(translator, instruction->operands[next++]);
    if (next < instruction->count)
        call.operands[1] = take_lane(translator, instruction->operands[next++]);
    if (next < instruction->count) {
        call.action = CLUSTERED_ROTATE;
        call.operands[3] = take_lane(translator, instruction->operands[next]);
    }
    bool reads_mask = call.action >= INVERSE_BALLOT && call.action <= FIND_MSB;
    if (translator->abilities & PTX && !reads_mask)
        call.operands[2].text = subgroup_lanes(translator);
    return call;
}

/* What the routes rely on, and the validator does not check. */
static bool is_well_formed(Translator *translator, const Instruction *instruction,
                           const Collective *collective)
{
    const CType *result = ctype_of(translator, instruction->result);
    const CType *types[3] = {0};
    unsigned count = 0;
    for (unsigned i = 1; i < instruction->count; i++) {
        if (!instruction->is_id[i])
            continue;
        types[count] = ctype_of(translator, instruction->operands[i]);
        if (!types[count] || !ctype_is_numeric(types[count++]))
            return false;
    }
    Action action = collective->action;
    if (action == BIT_COUNT && instruction->operands[1] > SpvGroupOperationExclusiveScan)
        return false;
    if (action == REDUCE &&
        (instruction->operands[1] > SpvGroupOperationClusteredReduce ||
         (instruction->operands[1] == SpvGroupOperationClusteredReduce) != (count == 2)))
        return false;
    bool keeps_type = action == BROADCAST || action == BROADCAST_FIRST || action >= SHUFFLE;
    return keeps_type ? result == types[0]
                      : ctype_is_numeric(result) && result->count == (action == BALLOT ? 4 : 1) &&
                            (action != BALLOT || types[0]->count == 1);
}

bool emit_subgroup(Translator *translator, const Instruction *instruction)
{
    for (size_t i = 0; i < G_N_ELEMENTS(collectives); i++) {
        if (collectives[i].opcode != instruction->opcode)
            continue;
        if (literal_bits(translator, instruction, 0) != SpvScopeSubgroup ||
            !is_well_formed(translator, instruction, &collectives[i]))
            return false;
        Call call = read_call(translator, instruction, &collectives[i]);
        const CType *type = ctype_of(translator, instruction->result);
        const CType *given = call.operands[0].type;
        bool is_split = given && given->count > 1 && (type->count > 1 || call.action == ALL_EQUAL);
        /* Never left pending: inside `?:` or `&&`, fewer lanes would take part. */
        result_pin(translator, instruction->result,
                   is_split ? call_on_components(translator, call, type)
                            : call_on_scalar(translator, call, type));
        return true;
    }
    return false;
}
