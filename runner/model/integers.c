/* Operations on integers and bools, which are held wrapped in 64 bits. */
#include "runner/model/step.h"

/* The operands of one element. The width and sign are the first one's. */
typedef struct {
    uint64_t a, b, c, d;
    unsigned width;
    bool is_signed;
    Undefined undefined;
} Integers;

static inline const uint64_t *operand(const Step *step, uint32_t index)
{
    return step->inputs[index < step->input_count ? index : 0]->bits;
}

/* Inlined into each operation, so that each gets a loop with no call in it. */
G_ALWAYS_INLINE static inline void run_integers(Step *step, const Run *run,
                                                uint64_t (*function)(Integers *))
{
    const ScalarInfo *input = &scalar_info[step->inputs[0]->kind];
    const uint64_t *a = operand(step, 0), *b = operand(step, 1);
    const uint64_t *c = operand(step, 2), *d = operand(step, 3);
    uint64_t *restrict results = step->bits;
    uint64_t mask = UINT64_MAX >> (64 - 8 * scalar_info[step->kind].size);
    uint64_t sign = scalar_info[step->kind].is_signed ? mask / 2 + 1 : 0;
    for (uint32_t n = 0, size = run->size; n < size; n++) {
        Integers x = {a[n], b[n], c[n], d[n], 8 * input->size, input->is_signed};
        results[n] = ((function(&x) & mask) ^ sign) - sign;
        step_set_undefined(step, run, n, x.undefined);
    }
}

/* Defines integer_NAME, given its result for the operands `x`. */
#define INTEGER_OPERATION(name, operation_cost, result)                                            \
    static inline uint64_t compute_##name(Integers *x)                                             \
    {                                                                                              \
        return result;                                                                             \
    }                                                                                              \
    static void run_##name(Step *step, Run *run)                                                   \
    {                                                                                              \
        run_integers(step, run, compute_##name);                                                   \
    }                                                                                              \
    const Operation integer_##name = {run_##name, operation_cost}

static inline uint64_t undefined(Integers *x, Undefined reason)
{
    x->undefined = reason;
    return 0;
}

static inline bool is_negative(const Integers *x, uint64_t value)
{
    return x->is_signed && (int64_t)value < 0;
}

static inline uint64_t low_bits(uint64_t count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

/* Many processors divide 32 bits several times as fast as 64. */
static inline bool fits_word(const Integers *x)
{
    return (x->a | x->b) <= UINT32_MAX;
}

static inline uint64_t divide(Integers *x)
{
    if (x->b == 0)
        return undefined(x, UNDEFINED_DIVISION);
    if (fits_word(x))
        return (uint32_t)x->a / (uint32_t)x->b;
    if (!x->is_signed)
        return x->a / x->b;
    if (x->b == UINT64_MAX && x->a == ~low_bits(x->width - 1))
        return undefined(x, UNDEFINED_QUOTIENT);
    return (uint64_t)((int64_t)x->a / (int64_t)x->b);
}

static inline uint64_t modulo(Integers *x)
{
    if (x->b == 0)
        return undefined(x, UNDEFINED_DIVISION);
    if (fits_word(x))
        return (uint32_t)x->a % (uint32_t)x->b;
    return is_negative(x, x->a | x->b) ? undefined(x, UNDEFINED_REMAINDER) : x->a % x->b;
}

static inline uint64_t shift_right(Integers *x)
{
    if (x->b >= x->width)
        return undefined(x, UNDEFINED_SHIFT);
    return is_negative(x, x->a) ? ~(~x->a >> x->b) : x->a >> x->b;
}

static inline bool is_less(const Integers *x, uint64_t a, uint64_t b)
{
    return x->is_signed ? (int64_t)a < (int64_t)b : a < b;
}

/* A negative offset or count is held as a huge one. */
static inline bool field_fits(const Integers *x, uint64_t offset, uint64_t count)
{
    return offset <= x->width && count <= x->width - offset;
}

static inline uint64_t extract(Integers *x)
{
    if (!field_fits(x, x->b, x->c))
        return undefined(x, UNDEFINED_BIT_FIELD);
    if (x->c == 0)
        return 0;
    uint64_t field = x->a >> x->b & low_bits(x->c);
    return x->is_signed && field >> (x->c - 1) ? field | ~low_bits(x->c) : field;
}

static inline uint64_t insert(Integers *x)
{
    if (!field_fits(x, x->c, x->d))
        return undefined(x, UNDEFINED_BIT_FIELD);
    if (x->d == 0)
        return x->a;
    uint64_t mask = low_bits(x->d) << x->c;
    return (x->a & ~mask) | (x->b << x->c & mask);
}

static inline uint64_t reverse(const Integers *x)
{
    uint64_t reversed = 0;
    for (unsigned bit = 0; bit < x->width; bit++)
        reversed = reversed << 1 | (x->a >> bit & 1);
    return reversed;
}

static inline uint64_t highest_bit(const Integers *x)
{
    uint64_t bits = is_negative(x, x->a) ? ~x->a : x->a;
    return bits ? 63 - (uint64_t)__builtin_clzll(bits) : UINT64_MAX;
}

INTEGER_OPERATION(add, 1, x->a + x->b);
INTEGER_OPERATION(subtract, 1, x->a - x->b);
INTEGER_OPERATION(multiply, 1, (x->a * x->b));
INTEGER_OPERATION(divide, 6, divide(x));
INTEGER_OPERATION(remainder, 6, modulo(x));
INTEGER_OPERATION(negate, 1, -x->a);
INTEGER_OPERATION(and, 1, (x->a & x->b));
INTEGER_OPERATION(or, 1, x->a | x->b);
INTEGER_OPERATION(xor, 1, x->a ^ x->b);
INTEGER_OPERATION(complement, 1, ~x->a);
INTEGER_OPERATION(shift_left, 2, x->b < x->width ? x->a << x->b : undefined(x, UNDEFINED_SHIFT));
INTEGER_OPERATION(shift_right, 2, shift_right(x));
INTEGER_OPERATION(equal, 1, x->a == x->b);
INTEGER_OPERATION(less, 1, is_less(x, x->a, x->b));
INTEGER_OPERATION(at_most, 1, !is_less(x, x->b, x->a));
INTEGER_OPERATION(is_zero, 1, x->a == 0);
INTEGER_OPERATION(convert, 1, x->a);
INTEGER_OPERATION(extract, 4, extract(x));
INTEGER_OPERATION(insert, 4, insert(x));
INTEGER_OPERATION(reverse, 50, reverse(x));
INTEGER_OPERATION(count_bits, 4, (uint64_t)__builtin_popcountll(x->a &low_bits(x->width)));
INTEGER_OPERATION(lowest_bit, 2, (uint64_t)__builtin_ffsll((long long)x->a) - 1);
INTEGER_OPERATION(highest_bit, 2, highest_bit(x));
INTEGER_OPERATION(low_mask, 2, is_negative(x, x->a) ? 0 : low_bits(x->a));
