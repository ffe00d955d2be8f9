/* The generator's own random numbers (SplitMix64), which no library's version can change. */
#include "runner/fuzz/generator.h"
#include "runner/plan/pool.h"

uint64_t random_bits(Generator *g)
{
    uint64_t bits = g->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

unsigned random_below(Generator *g, unsigned bound)
{
    return random_bits(g) % bound;
}

bool random_chance(Generator *g, unsigned percent)
{
    return random_below(g, 100) < percent;
}

unsigned random_weighted(Generator *g, const uint8_t *weights, unsigned count)
{
    unsigned total = 0;
    for (unsigned n = 0; n < count; n++)
        total += weights[n];
    if (!total)
        return count;
    unsigned index = 0;
    for (unsigned rest = random_below(g, total); rest >= weights[index]; index++)
        rest -= weights[index];
    return index;
}

uint8_t random_weight(Generator *g, unsigned percent_off)
{
    if (random_chance(g, percent_off))
        return 0;
    return random_chance(g, 10) ? 16 : 1 + random_below(g, 4);
}

bool device_has(const Generator *g, Feature feature)
{
    return g->device->features & FEATURE_BIT(feature);
}

ScalarKind random_scalar(Generator *g)
{
    return random_weighted(g, g->scalar_weights, SCALAR_COUNT);
}

const Type *random_type(Generator *g)
{
    ScalarKind scalar = random_scalar(g);
    return type_vector(scalar, 1 + random_weighted(g, g->length_weights, 4));
}

char *keep_printf(Generator *g, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return pool_own(g->pool, text);
}
