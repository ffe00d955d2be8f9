/* Each is built as Vulkan's table of precision builds it, so that its bound follows. */
#include "shaders/reference/lower/lowering.h"
#include "shaders/spirv/numbers.h"

typedef struct {
    Lowering *lowering;
    unsigned width;
    Value arguments[3];
    Value result;
} Formula;

static Reg number(const Formula *f, double value)
{
    return lower_constant(f->lowering, float_encode(value, f->width));
}

static Reg core(const Formula *f, SpvOp opcode, Reg x, Reg y)
{
    return lower_float(f->lowering, float_function(opcode), f->width, x, y);
}

static Reg glsl(const Formula *f, enum GLSLstd450 instruction, Reg x, Reg y)
{
    return lower_float(f->lowering, float_glsl_function(instruction), f->width, x, y);
}

static Reg add(const Formula *f, Reg x, Reg y)
{
    return core(f, SpvOpFAdd, x, y);
}

static Reg subtract(const Formula *f, Reg x, Reg y)
{
    return core(f, SpvOpFSub, x, y);
}

static Reg multiply(const Formula *f, Reg x, Reg y)
{
    return core(f, SpvOpFMul, x, y);
}

static Reg either(const Formula *f, Reg x, Reg y)
{
    return lower_float(f->lowering, &float_either, f->width, x, y);
}

static Reg is_less(const Formula *f, Reg x, Reg y)
{
    return lower_compare(f->lowering, RELATION_LESS, f->width, x, y);
}

static Reg argument(const Formula *f, unsigned which, uint32_t n)
{
    return scalar_at(f->arguments[which], n);
}

static Reg dot(const Formula *f, Value left, Value right)
{
    return lower_dot(f->lowering, (Series){left, 0, 1}, (Series){right, 0, 1}, left.count);
}

/* These give the nth component of the result. */

static Reg scale(const Formula *f, uint32_t n, double factor)
{
    Reg exact = lower_constant(f->lowering, float_encode(factor, 64));
    return multiply(f, argument(f, 0, n),
                    lower_convert(f->lowering, op_float_convert, false, 64, f->width, exact));
}

static Reg radians(const Formula *f, uint32_t n)
{
    return scale(f, n, G_PI / 180);
}

static Reg degrees(const Formula *f, uint32_t n)
{
    return scale(f, n, 180 / G_PI);
}

static Reg fract(const Formula *f, uint32_t n)
{
    return subtract(f, argument(f, 0, n), glsl(f, GLSLstd450Floor, argument(f, 0, n), 0));
}

static Reg fused(const Formula *f, uint32_t n)
{
    return add(f, multiply(f, argument(f, 0, n), argument(f, 1, n)), argument(f, 2, n));
}

static Reg clamp(const Formula *f, Reg x, Reg least, Reg most)
{
    return glsl(f, GLSLstd450FMin, glsl(f, GLSLstd450FMax, x, least), most);
}

static Reg float_clamp(const Formula *f, uint32_t n)
{
    Reg least = argument(f, 1, n);
    Reg most = argument(f, 2, n);
    return lower_taint_if(f->lowering, clamp(f, argument(f, 0, n), least, most),
                          is_less(f, most, least), CAUSE_DOMAIN);
}

static Reg integer_clamp(const Formula *f, uint32_t n, bool is_signed)
{
    Reg least = argument(f, 1, n);
    Reg most = argument(f, 2, n);
    SpvOp less = is_signed ? SpvOpSLessThan : SpvOpULessThan;
    Op raise = {integer_glsl_handler(is_signed ? GLSLstd450SMax : GLSLstd450UMax),
                .operands = {argument(f, 0, n), least}, .width = f->width};
    Op cap = {integer_glsl_handler(is_signed ? GLSLstd450SMin : GLSLstd450UMin),
              .operands = {lower_op(f->lowering, raise), most}, .width = f->width};
    Reg clamped = lower_op(f->lowering, cap);
    return lower_taint_if(f->lowering, clamped,
                          lower_integer(f->lowering, less, f->width, most, least), CAUSE_DOMAIN);
}

static Reg signed_clamp(const Formula *f, uint32_t n)
{
    return integer_clamp(f, n, true);
}

static Reg unsigned_clamp(const Formula *f, uint32_t n)
{
    return integer_clamp(f, n, false);
}

static Reg mix(const Formula *f, uint32_t n)
{
    Reg x = argument(f, 0, n);
    Reg y = argument(f, 1, n);
    Reg a = argument(f, 2, n);
    Reg rest = multiply(f, x, subtract(f, number(f, 1), a));
    Reg weighted = add(f, rest, multiply(f, y, a));
    return either(f, weighted, add(f, x, multiply(f, subtract(f, y, x), a)));
}

static Reg step(const Formula *f, uint32_t n)
{
    return lower_select(f->lowering, is_less(f, argument(f, 1, n), argument(f, 0, n)), number(f, 0),
                        number(f, 1));
}

static Reg smooth_step(const Formula *f, uint32_t n)
{
    Reg low = argument(f, 0, n);
    Reg high = argument(f, 1, n);
    Reg span = subtract(f, high, low);
    Reg ratio = core(f, SpvOpFDiv, subtract(f, argument(f, 2, n), low), span);
    Reg t = clamp(f, ratio, number(f, 0), number(f, 1));
    Reg square = multiply(f, t, t);
    Reg smooth = multiply(f, square, subtract(f, number(f, 3), multiply(f, number(f, 2), t)));
    Reg is_reversed =
        lower_compare(f->lowering, RELATION_GREATER | RELATION_EQUAL, f->width, low, high);
    return lower_taint_if(f->lowering, smooth, is_reversed, CAUSE_DOMAIN);
}

static Reg norm(const Formula *f, Value vector)
{
    Reg root = glsl(f, GLSLstd450Sqrt, dot(f, vector, vector), 0);
    return vector.count == 1 ? either(f, glsl(f, GLSLstd450FAbs, vector.registers[0], 0), root)
                             : root;
}

static Reg length(const Formula *f, G_GNUC_UNUSED uint32_t n)
{
    return norm(f, f->arguments[0]);
}

static Reg distance(const Formula *f, G_GNUC_UNUSED uint32_t n)
{
    Value difference = lower_new_value(f->lowering, f->arguments[0].type);
    for (uint32_t k = 0; k < difference.count; k++)
        difference.registers[k] = subtract(f, argument(f, 0, k), argument(f, 1, k));
    return norm(f, difference);
}

static Reg normalize(const Formula *f, uint32_t n)
{
    return core(f, SpvOpFDiv, argument(f, 0, n), norm(f, f->arguments[0]));
}

static Reg cross(const Formula *f, uint32_t n)
{
    uint32_t next = (n + 1) % 3;
    uint32_t last = (n + 2) % 3;
    Reg forward = multiply(f, argument(f, 0, next), argument(f, 1, last));
    return subtract(f, forward, multiply(f, argument(f, 1, next), argument(f, 0, last)));
}

static Reg face_forward(const Formula *f, uint32_t n)
{
    Reg faces = is_less(f, dot(f, f->arguments[2], f->arguments[1]), number(f, 0));
    return lower_select(f->lowering, faces, argument(f, 0, n),
                        core(f, SpvOpFNegate, argument(f, 0, n), 0));
}

static Reg reflect(const Formula *f, uint32_t n)
{
    Reg twice = multiply(f, number(f, 2), dot(f, f->arguments[1], f->arguments[0]));
    return subtract(f, argument(f, 0, n), multiply(f, twice, argument(f, 1, n)));
}

static Reg refract(const Formula *f, uint32_t n)
{
    Reg eta = lower_convert(f->lowering, op_float_convert, false, f->arguments[2].type->width,
                            f->width, argument(f, 2, 0));
    Reg cosine = dot(f, f->arguments[1], f->arguments[0]);
    Reg sine_squared = subtract(f, number(f, 1), multiply(f, cosine, cosine));
    Reg k = subtract(f, number(f, 1), multiply(f, multiply(f, eta, eta), sine_squared));
    Reg root = glsl(f, GLSLstd450Sqrt, k, 0);
    Reg bend = multiply(f, add(f, multiply(f, eta, cosine), root), argument(f, 1, n));
    Reg refracted = subtract(f, multiply(f, eta, argument(f, 0, n)), bend);
    return lower_select(f->lowering, is_less(f, k, number(f, 0)), number(f, 0), refracted);
}

/* Of the columns and rows in the two masks, by expansion along the first column. */
static Reg minor_of(const Formula *f, unsigned columns, unsigned rows)
{
    unsigned size = f->arguments[0].type->count;
    unsigned column = __builtin_ctz(columns);
    Reg sum = 0;
    unsigned terms = 0;
    for (unsigned row = 0; rows >> row; row++) {
        if (!(rows >> row & 1))
            continue;
        Reg term = argument(f, 0, column * size + row);
        if (columns & (columns - 1))
            term = multiply(f, term, minor_of(f, columns & (columns - 1), rows & ~(1U << row)));
        sum = terms ? core(f, terms % 2 ? SpvOpFSub : SpvOpFAdd, sum, term) : term;
        terms++;
    }
    return sum;
}

static unsigned all_lines(const Formula *f)
{
    return (1U << CLAMP(f->arguments[0].type->count, 2, 4)) - 1;
}

static Reg determinant(const Formula *f, G_GNUC_UNUSED uint32_t n)
{
    Reg value = minor_of(f, all_lines(f), all_lines(f));
    return lower_float(f->lowering, &float_imprecise, f->width, value, 0);
}

static Reg inverse(const Formula *f, uint32_t n)
{
    unsigned size = __builtin_popcount(all_lines(f));
    unsigned column = n / size % size;
    unsigned row = n % size;
    Reg cofactor = minor_of(f, all_lines(f) & ~(1U << row), all_lines(f) & ~(1U << column));
    if ((row + column) % 2)
        cofactor = core(f, SpvOpFNegate, cofactor, 0);
    return core(f, SpvOpFDiv, cofactor, determinant(f, 0));
}

static Reg load_exponent(const Formula *f, uint32_t n)
{
    Reg exponent = lower_convert(f->lowering, op_float_from_integer, true,
                                 f->arguments[1].type->width, 64, argument(f, 1, n));
    return glsl(f, GLSLstd450Ldexp, argument(f, 0, n), exponent);
}

/* modf and frexp. The second result is a member of a struct, or is stored through a pointer. */
static void split(Formula *f, bool is_modf, bool has_pointer)
{
    Lowering *lowering = f->lowering;
    Value x = f->arguments[0];
    const SpirvType *result = f->result.type;
    Pointer pointer =
        has_pointer ? lower_pointer(lowering, lowering->at->operands[3]) : (Pointer){0};
    bool is_pair = result->kind == SPIRV_STRUCT && result->count == 2;
    Value second = lower_new_value(lowering, is_pair ? result->members[1] : pointer.placement.type);
    for (uint32_t n = 0; n < x.count; n++) {
        Reg first;
        Reg other;
        if (is_modf) {
            other = glsl(f, GLSLstd450Trunc, x.registers[n], 0);
            first = glsl(f, GLSLstd450Modf, x.registers[n], 0);
        } else {
            other = lower_float(lowering, &float_frexp_exponent, f->width, x.registers[n], 0);
            other = lower_convert(lowering, op_float_to_integer, true, f->width, second.type->width,
                                  other);
            first = glsl(f, GLSLstd450Frexp, x.registers[n], 0);
        }
        scalar_set(f->result, n, first);
        scalar_set(f->result, x.count + n, other);
        scalar_set(second, n, other);
    }
    if (has_pointer)
        lower_store(lowering, pointer, second, 0);
}

bool lower_formula(Lowering *lowering, enum GLSLstd450 instruction)
{
    static Reg (*const components[GLSLstd450Count])(const Formula *f, uint32_t n) = {
        [GLSLstd450Fract] = fract,
        [GLSLstd450Radians] = radians,
        [GLSLstd450Degrees] = degrees,
        [GLSLstd450Determinant] = determinant,
        [GLSLstd450MatrixInverse] = inverse,
        [GLSLstd450FClamp] = float_clamp,
        [GLSLstd450NClamp] = float_clamp,
        [GLSLstd450UClamp] = unsigned_clamp,
        [GLSLstd450SClamp] = signed_clamp,
        [GLSLstd450FMix] = mix,
        [GLSLstd450Step] = step,
        [GLSLstd450SmoothStep] = smooth_step,
        [GLSLstd450Fma] = fused,
        [GLSLstd450Ldexp] = load_exponent,
        [GLSLstd450Length] = length,
        [GLSLstd450Distance] = distance,
        [GLSLstd450Cross] = cross,
        [GLSLstd450Normalize] = normalize,
        [GLSLstd450FaceForward] = face_forward,
        [GLSLstd450Reflect] = reflect,
        [GLSLstd450Refract] = refract,
    };
    bool is_modf = instruction == GLSLstd450Modf || instruction == GLSLstd450ModfStruct;
    bool splits = is_modf || instruction == GLSLstd450Frexp || instruction == GLSLstd450FrexpStruct;
    if (!splits && (instruction >= GLSLstd450Count || !components[instruction]))
        return false;
    Formula f = {lowering};
    for (unsigned n = 0; n < (splits ? 1 : MIN(lowering->at->count - 2, 3)); n++)
        f.arguments[n] = lower_argument(lowering, n);
    f.width = f.arguments[0].type->width;
    f.result = lower_result(lowering);
    if (splits)
        split(&f, is_modf, instruction == GLSLstd450Modf || instruction == GLSLstd450Frexp);
    for (uint32_t n = 0; !splits && n < f.result.count && !lowering->error; n++)
        f.result.registers[n] = components[instruction](&f, n);
    return true;
}
