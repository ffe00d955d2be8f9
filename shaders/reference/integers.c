/* Integer and boolean operations. What C leaves undefined is confined to the helpers here. */
#include "shaders/reference/ops.h"
#include "shaders/reference/workgroup.h"
#include "shaders/spirv/numbers.h"

/* The operands of one lane: zero-extended, and the first two also sign-extended. */
typedef struct {
    uint64_t a, b, c, d;
    int64_t signed_a, signed_b;
    unsigned width;
} Operands;

typedef uint64_t Compute(Operands x);
typedef Cause Validate(Operands x);

/* Inlined into each handler, so that the loop holds only what its operation uses. */
G_ALWAYS_INLINE static inline void apply(Workgroup *group, const Op *op, Compute *compute,
                                         Validate *validate)
{
    const uint64_t *a = operand(group, op, 0)->bits;
    const uint64_t *b = operand(group, op, 1)->bits;
    const uint64_t *c = operand(group, op, 2)->bits;
    const uint64_t *d = operand(group, op, 3)->bits;
    Register *result = result_derived(group, op);
    uint64_t *bits = result->bits;
    uint64_t mask = width_mask(op->result_width);
    unsigned width = op->width;
    FOR_LANES (group, lane) {
        Operands x = {a[lane],
                      b[lane],
                      c[lane],
                      d[lane],
                      sign_extend(a[lane], width),
                      sign_extend(b[lane], width),
                      width};
        Cause cause = validate ? validate(x) : CAUSE_NONE;
        bits[lane] = cause ? 0 : compute(x) & mask;
        if (cause && !taint_is_undefined(register_taint(result, lane)))
            register_add_taint(group, result, lane, workgroup_taint(group, cause, op->site, lane));
    }
}

static Cause unsigned_division(Operands x)
{
    return x.b ? CAUSE_NONE : CAUSE_DIVISION_BY_ZERO;
}

static Cause signed_division(Operands x)
{
    bool overflows = x.signed_b == -1 && x.a == UINT64_C(1) << (x.width - 1);
    return overflows ? CAUSE_DIVISION_OVERFLOW : unsigned_division(x);
}

/* Vulkan promises less than SPIR-V does. */
static Cause signed_remainder(Operands x)
{
    return x.signed_a < 0 || x.signed_b < 0 ? CAUSE_NEGATIVE_REMAINDER : unsigned_division(x);
}

static Cause shift(Operands x)
{
    return x.b < x.width ? CAUSE_NONE : CAUSE_SHIFT;
}

static Cause bit_field(uint64_t offset, uint64_t count, unsigned width)
{
    return offset <= width && count <= width - offset ? CAUSE_NONE : CAUSE_BIT_FIELD;
}

static Cause extracted_field(Operands x)
{
    return bit_field(x.b, x.c, x.width);
}

static Cause inserted_field(Operands x)
{
    return bit_field(x.c, x.d, x.width);
}

static uint64_t insert_bits(uint64_t base, uint64_t bits, uint64_t offset, uint64_t count)
{
    return count ? (base & ~(width_mask(count) << offset)) | (bits & width_mask(count)) << offset
                 : base;
}

static uint64_t reverse_bits(uint64_t bits, unsigned width)
{
    uint64_t reversed = 0;
    for (unsigned n = 0; n < width; n++)
        reversed = reversed << 1 | (bits >> n & 1);
    return reversed;
}

static int highest_bit(uint64_t bits)
{
    return bits ? 63 - __builtin_clzll(bits) : -1;
}

#define CORE_OPERATIONS(X)                                                                         \
    X(IAdd, x.a + x.b, NULL)                                                                       \
    X(ISub, x.a - x.b, NULL)                                                                       \
    X(SNegate, -x.a, NULL)                                                                         \
    X(UDiv, x.a / x.b, unsigned_division)                                                          \
    X(UMod, x.a % x.b, unsigned_division)                                                          \
    X(SDiv, x.signed_a / x.signed_b, signed_division)                                              \
    X(SRem, x.a % x.b, signed_remainder)                                                           \
    X(SMod, x.a % x.b, signed_remainder)                                                           \
    X(UConvert, x.a, NULL)                                                                         \
    X(SConvert, x.signed_a, NULL)                                                                  \
    X(ShiftLeftLogical, x.a << x.b, shift)                                                         \
    X(ShiftRightLogical, x.a >> x.b, shift)                                                        \
    X(ShiftRightArithmetic, x.signed_a >> x.b, shift)                                              \
    X(BitwiseXor, x.a ^ x.b, NULL)                                                                 \
    X(Not, ~x.a, NULL)                                                                             \
    X(BitFieldInsert, insert_bits(x.a, x.b, x.c, x.d), inserted_field)                             \
    X(BitFieldUExtract, x.c ? x.a >> x.b &width_mask(x.c) : 0, extracted_field)                    \
    X(BitFieldSExtract, x.c ? sign_extend(x.a >> x.b, x.c) : 0, extracted_field)                   \
    X(BitReverse, reverse_bits(x.a, x.width), NULL)                                                \
    X(BitCount, __builtin_popcountll(x.a), NULL)                                                   \
    X(LogicalNot, !x.a, NULL)                                                                      \
    X(LogicalEqual, x.a == x.b, NULL)                                                              \
    X(LogicalNotEqual, x.a != x.b, NULL)                                                           \
    X(IEqual, x.a == x.b, NULL)                                                                    \
    X(INotEqual, x.a != x.b, NULL)                                                                 \
    X(ULessThan, x.a < x.b, NULL)                                                                  \
    X(ULessThanEqual, x.a <= x.b, NULL)                                                            \
    X(UGreaterThan, x.a > x.b, NULL)                                                               \
    X(UGreaterThanEqual, x.a >= x.b, NULL)                                                         \
    X(SLessThan, x.signed_a < x.signed_b, NULL)                                                    \
    X(SLessThanEqual, x.signed_a <= x.signed_b, NULL)                                              \
    X(SGreaterThan, x.signed_a > x.signed_b, NULL)                                                 \
    X(SGreaterThanEqual, x.signed_a >= x.signed_b, NULL)

/* The last column is the operand that decides the result alone. */
#define ABSORBING_OPERATIONS(X)                                                                    \
    X(IMul, (x.a * x.b), 0)                                                                        \
    X(BitwiseAnd, (x.a & x.b), 0)                                                                  \
    X(BitwiseOr, x.a | x.b, UINT64_MAX)                                                            \
    X(LogicalAnd, (x.a & x.b), 0)                                                                  \
    X(LogicalOr, x.a | x.b, UINT64_MAX)

#define GLSL_OPERATIONS(X)                                                                         \
    X(SAbs, x.signed_a < 0 ? -x.a : x.a, NULL)                                                     \
    X(SSign, (x.signed_a > 0) - (x.signed_a < 0), NULL)                                            \
    X(UMin, MIN(x.a, x.b), NULL)                                                                   \
    X(UMax, MAX(x.a, x.b), NULL)                                                                   \
    X(SMin, MIN(x.signed_a, x.signed_b), NULL)                                                     \
    X(SMax, MAX(x.signed_a, x.signed_b), NULL)                                                     \
    X(FindILsb, highest_bit(x.a & -x.a), NULL)                                                     \
    X(FindUMsb, highest_bit(x.a), NULL)                                                            \
    X(FindSMsb, highest_bit(x.signed_a < 0 ? ~x.signed_a : x.signed_a), NULL)

#define DEFINE(name, value, validate)                                                              \
    static inline uint64_t compute_##name(Operands x)                                              \
    {                                                                                              \
        return value;                                                                              \
    }                                                                                              \
    static void op_##name(Workgroup *group, const Op *op)                                          \
    {                                                                                              \
        apply(group, op, compute_##name, validate);                                                \
    }

CORE_OPERATIONS(DEFINE)
GLSL_OPERATIONS(DEFINE)

/* An operand that has the deciding value settles the result, whatever the other is. */
static void absorb(Workgroup *group, const Op *op, uint64_t deciding)
{
    Register *result = &group->registers[op->result];
    for (unsigned n = 0; result->has_taints && n < 2; n++) {
        const Register *source = operand(group, op, n);
        FOR_LANES (group, lane) {
            if (source->bits[lane] == (deciding & width_mask(op->width)))
                result->taints[lane] = MIN(result->taints[lane], register_taint(source, lane));
        }
    }
}

#define DEFINE_ABSORBING(name, value, deciding)                                                    \
    static inline uint64_t compute_##name(Operands x)                                              \
    {                                                                                              \
        return value;                                                                              \
    }                                                                                              \
    static void op_##name(Workgroup *group, const Op *op)                                          \
    {                                                                                              \
        apply(group, op, compute_##name, NULL);                                                    \
        absorb(group, op, deciding);                                                               \
    }

ABSORBING_OPERATIONS(DEFINE_ABSORBING)

void op_wraps(Workgroup *group, const Op *op)
{
    bool is_signed = op->number;
    Register *result = result_clean(group, op);
    FOR_LANES (group, lane) {
        uint64_t left = operand(group, op, 0)->bits[lane];
        uint64_t right = operand(group, op, 1)->bits[lane];
        __int128 a = is_signed ? (__int128)sign_extend(left, op->width) : left;
        __int128 b = is_signed ? (__int128)sign_extend(right, op->width) : right;
        if (op->detail == SpvOpShiftLeftLogical)
            b = (__int128)1 << MIN(right, 63);
        __int128 exact = op->detail == SpvOpIAdd ? a + b : op->detail == SpvOpISub ? a - b : -a;
        bool is_product = op->detail == SpvOpIMul || op->detail == SpvOpShiftLeftLogical;
        __int128 end = (__int128)1 << (op->width - is_signed);
        result->bits[lane] = (is_product && __builtin_mul_overflow(a, b, &exact)) || exact >= end ||
                             exact < (is_signed ? -end : 0);
    }
}

static uint64_t unsigned_high(Operands x)
{
    return (uint64_t)((unsigned __int128)x.a * x.b >> x.width);
}

static uint64_t signed_high(Operands x)
{
    return (uint64_t)((__int128)x.signed_a * x.signed_b >> x.width);
}

static uint64_t exceeds_16_bits(Operands x)
{
    return x.a > INT16_MAX;
}

void op_exceeds_16_bits(Workgroup *group, const Op *op)
{
    apply(group, op, exceeds_16_bits, NULL);
}

void op_unsigned_multiply_high(Workgroup *group, const Op *op)
{
    apply(group, op, unsigned_high, NULL);
}

void op_signed_multiply_high(Workgroup *group, const Op *op)
{
    apply(group, op, signed_high, NULL);
}

#define CORE_ROW(name, value, validate) [SpvOp##name] = op_##name,
#define GLSL_ROW(name, value, validate) [GLSLstd450##name] = op_##name,

Handler *integer_handler(SpvOp opcode)
{
    static Handler *const handlers[] = {ABSORBING_OPERATIONS(CORE_ROW) CORE_OPERATIONS(CORE_ROW)};
    return opcode < G_N_ELEMENTS(handlers) ? handlers[opcode] : NULL;
}

Handler *integer_glsl_handler(enum GLSLstd450 instruction)
{
    static Handler *const handlers[] = {GLSL_OPERATIONS(GLSL_ROW)};
    return instruction < G_N_ELEMENTS(handlers) ? handlers[instruction] : NULL;
}

uint64_t integer_combine(Combiner combiner, uint64_t left, uint64_t right, unsigned width)
{
    bool is_less = sign_extend(left, width) < sign_extend(right, width);
    const uint64_t results[] = {
        [COMBINE_LOAD] = left,
        [COMBINE_EXCHANGE] = right,
        [COMBINE_COMPARE_EXCHANGE] = right,
        [COMBINE_ADD] = left + right,
        [COMBINE_MULTIPLY] = left * right,
        [COMBINE_SIGNED_MIN] = is_less ? left : right,
        [COMBINE_UNSIGNED_MIN] = MIN(left, right),
        [COMBINE_SIGNED_MAX] = is_less ? right : left,
        [COMBINE_UNSIGNED_MAX] = MAX(left, right),
        [COMBINE_AND] = left & right,
        [COMBINE_OR] = left | right,
        [COMBINE_XOR] = left ^ right,
    };
    return results[combiner] & width_mask(width);
}

uint64_t integer_identity(Combiner combiner, unsigned width)
{
    uint64_t ones = width_mask(width);
    const uint64_t identities[COMBINE_XOR + 1] = {
        [COMBINE_MULTIPLY] = 1,        [COMBINE_SIGNED_MIN] = ones >> 1,
        [COMBINE_UNSIGNED_MIN] = ones, [COMBINE_SIGNED_MAX] = (ones >> 1) + 1,
        [COMBINE_AND] = ones,
    };
    return identities[combiner];
}
