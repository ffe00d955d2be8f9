/*
 * What GLSL has and OpenCL C lacks or defines otherwise. A translated kernel gets only the
 * functions that it calls, so in these files each is one paragraph, without blank lines.
 * A name that ends in TYPE stands for every type that has no function of its own. Within it, SCALAR
 * is the type of a component, COMPONENTS their number, UNSIGNED the type without its sign, LEAST
 * and GREATEST its limits, and OPERATION that part of the name.
 */

uint glsl_local_index(void)
{
    return get_local_id(0) +
           get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2));
}

/* Vulkan's group id includes the offset of the launch. */
uint glsl_group_id(uint axis)
{
    return get_group_id(axis) + get_global_offset(axis) / get_local_size(axis);
}

SCALAR glsl_component_TYPE(TYPE vector, uint index)
{
    return ((private SCALAR *)&vector)[index];
}

TYPE glsl_with_component_TYPE(TYPE vector, SCALAR component, uint index)
{
    ((private SCALAR *)&vector)[index % COMPONENTS] = component;
    return vector;
}

/* The result has the sign of the divisor. */
TYPE glsl_signed_mod_TYPE(TYPE dividend, TYPE divisor)
{
    TYPE rest = dividend % divisor;
    return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

/* A shift takes its count modulo the width, so an empty field is a case of its own. */
TYPE glsl_bitfield_extract_TYPE(TYPE base, uint offset, uint count)
{
    uint spare = 8 * sizeof(TYPE) - count;
    return count ? as_TYPE((UNSIGNED)((UNSIGNED)base << (spare - offset))) >> spare : 0;
}

TYPE glsl_bitfield_insert_TYPE(TYPE base, TYPE insert, uint offset, uint count)
{
    TYPE field = count ? (TYPE)-1 >> (8 * sizeof(TYPE) - count) << offset : 0;
    return (base & ~field) | (insert << offset & field);
}

TYPE glsl_bitfield_reverse_TYPE(TYPE bits)
{
    TYPE mask = (TYPE)-1;
    for (uint width = 4 * sizeof(TYPE); width; width /= 2) {
        mask ^= mask << width;
        bits = (bits >> width & mask) | (bits << width & ~mask);
    }
    return bits;
}

int glsl_find_msb_TYPE(TYPE bits)
{
    return (int)(8 * sizeof(TYPE)) - 1 - (int)clz(bits);
}

int glsl_find_lsb_TYPE(TYPE bits)
{
    return glsl_find_msb_TYPE(bits & -bits);
}

TYPE glsl_modf_fraction_TYPE(TYPE value)
{
    TYPE whole;
    return modf(value, &whole);
}

TYPE glsl_frexp_significand_TYPE(TYPE value)
{
    int exponent;
    return frexp(value, &exponent);
}

int glsl_frexp_exponent_TYPE(TYPE value)
{
    int exponent;
    frexp(value, &exponent);
    return exponent;
}

TYPE glsl_smoothstep_TYPE(TYPE low, TYPE high, TYPE value)
{
    TYPE part = fmin(fmax((value - low) / (high - low), (TYPE)(0)), (TYPE)(1));
    return part * part * ((SCALAR)3 - (SCALAR)2 * part);
}

/* OpenCL's own dot may err in proportion to the square of the largest component. */
SCALAR glsl_dot_TYPE(TYPE left, TYPE right)
{
    TYPE products = left * right;
    private SCALAR *terms = (private SCALAR *)&products;
    SCALAR sum = terms[0];
    for (int i = 1; i < COMPONENTS; i++)
        sum += terms[i];
    return sum;
}

TYPE glsl_refract_TYPE(TYPE incident, TYPE normal, SCALAR ratio)
{
    SCALAR cosine = glsl_dot_TYPE(normal, incident);
    SCALAR square = (SCALAR)1 - ratio * ratio * ((SCALAR)1 - cosine * cosine);
    if (square < (SCALAR)0)
        return (TYPE)(0);
    return ratio * incident - (ratio * cosine + sqrt(square)) * normal;
}

uint glsl_pack_snorm4x8(float4 value)
{
    return as_uint(convert_char4(rint(fmin(fmax(value, -1.0f), 1.0f) * 127.0f)));
}

uint glsl_pack_unorm4x8(float4 value)
{
    return as_uint(convert_uchar4(rint(fmin(fmax(value, 0.0f), 1.0f) * 255.0f)));
}

uint glsl_pack_snorm2x16(float2 value)
{
    return as_uint(convert_short2(rint(fmin(fmax(value, -1.0f), 1.0f) * 32767.0f)));
}

uint glsl_pack_unorm2x16(float2 value)
{
    return as_uint(convert_ushort2(rint(fmin(fmax(value, 0.0f), 1.0f) * 65535.0f)));
}

ushort glsl_half_bits_TYPE(TYPE value)
{
    ushort bits;
    vstore_half_rte(value, 0, (private half *)&bits);
    return bits;
}

ushort glsl_truncated_half_bits_TYPE(TYPE value)
{
    ushort bits;
    vstore_half_rtz(value, 0, (private half *)&bits);
    return bits;
}

float glsl_quantize_to_half(float value)
{
    return fabs(value) < 0x1p-14f ? copysign(0.0f, value)
                                  : glsl_half_value(glsl_half_bits_float(value));
}

float glsl_half_value(ushort bits)
{
    return vload_half(0, (private const half *)&bits);
}

uint glsl_pack_half2x16(float2 value)
{
    return glsl_half_bits_float(value.x) | (uint)glsl_half_bits_float(value.y) << 16;
}

float2 glsl_unpack_half2x16(uint bits)
{
    return (float2)(glsl_half_value(bits & 0xffff), glsl_half_value(bits >> 16));
}
