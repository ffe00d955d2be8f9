#include "runner/load/piglit/argument.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "runner/load/piglit/sections.h"

static const struct {
    const char *name;
    ScalarKind kind;
} scalars[] = {
    {"char", SCALAR_INT8},     {"uchar", SCALAR_UINT8},    {"short", SCALAR_INT16},
    {"ushort", SCALAR_UINT16}, {"int", SCALAR_INT32},      {"uint", SCALAR_UINT32},
    {"long", SCALAR_INT64},    {"ulong", SCALAR_UINT64},   {"half", SCALAR_FLOAT16},
    {"float", SCALAR_FLOAT32}, {"double", SCALAR_FLOAT64},
};

static const struct {
    const char *suffix;
    unsigned width;
} widths[] = {{"", 1}, {"2", 2}, {"3", 3}, {"4", 4}, {"8", 8}, {"16", 16}};

typedef struct {
    PiglitArgument *argument;
    char **words; /* those not yet read */
    Pool *pool;
} Reader;

size_t argument_stride(const PiglitArgument *argument)
{
    return (size_t)scalar_info[argument->scalar].size *
           (argument->width == 3 ? 4 : argument->width);
}

size_t argument_bytes(const PiglitArgument *argument)
{
    return argument->count * argument_stride(argument);
}

static const char *take_word(Reader *reader)
{
    return *reader->words ? *reader->words++ : "";
}

static bool take_keyword(Reader *reader, const char *keyword)
{
    bool found = *reader->words && g_ascii_strcasecmp(*reader->words, keyword) == 0;
    reader->words += found;
    return found;
}

/* A negative number comes as its two's complement. */
static bool parse_integer(const char *word, bool is_signed, uint64_t *bits)
{
    char *end;
    errno = 0;
    *bits = g_ascii_strtoull(word, &end, 0);
    return *word && !*end && !errno && (is_signed || *word != '-');
}

static bool parse_float(const char *word, double *value)
{
    char *end;
    *value = g_ascii_strtod(word, &end);
    return *word && !*end;
}

bool read_unsigned(const Snippet *place, const char *word, uint64_t most, uint64_t *number,
                   GError **error)
{
    return (parse_integer(word, false, number) && *number <= most) ||
           snippet_fail(place, error, SPEC_ERROR_VALUE,
                        "expected a whole number from 0 to %" PRIu64 ", found \"%.40s\"", most,
                        word);
}

/* piglit cuts a half's extra digits off, and tests' expected values follow from that. */
static uint64_t float_bits(ScalarKind kind, double value)
{
    uint64_t bits = float_to_bits(kind, value);
    bool rounded_up = fabsl(float_from_bits(kind, bits)) > fabs(value);
    return bits - (kind == SCALAR_FLOAT16 && rounded_up && fabs(value) < 0x1p16);
}

/* An integer too wide for its type wraps, as in C: tests write 0xff for a char of -1. */
static bool read_scalar(const PiglitArgument *argument, const char *word, uint64_t *bits,
                        GError **error)
{
    const ScalarInfo *info = &scalar_info[argument->scalar];
    double value;
    if (info->is_float && parse_float(word, &value)) {
        *bits = float_bits(argument->scalar, value);
        return true;
    }
    return (!info->is_float && parse_integer(word, info->is_signed, bits)) ||
           snippet_fail(argument->source, error, SPEC_ERROR_VALUE, "\"%.40s\" is not %s", word,
                        info->is_float    ? "a number"
                        : info->is_signed ? "an integer"
                                          : "an unsigned integer");
}

static bool read_type(PiglitArgument *argument, const char *name, GError **error)
{
    for (size_t n = 0; n < G_N_ELEMENTS(scalars); n++) {
        for (size_t k = 0; g_str_has_prefix(name, scalars[n].name) && k < G_N_ELEMENTS(widths);
             k++) {
            argument->scalar = scalars[n].kind;
            argument->width = widths[k].width;
            if (g_str_equal(name + strlen(scalars[n].name), widths[k].suffix))
                return true;
        }
    }
    return snippet_fail(argument->source, error, SPEC_ERROR_VALUE,
                        "unknown type \"%.40s\"; use OpenCL C's names, from char to double16",
                        name);
}

static bool read_buffer_type(PiglitArgument *argument, const char *word, GError **error)
{
    g_auto(GStrv) pieces = g_strsplit_set(word, "[]", 3);
    uint64_t count;
    if (g_strv_length(pieces) != 3 || *pieces[2] || !g_str_has_suffix(word, "]") ||
        !g_ascii_string_to_unsigned(pieces[1], 10, 1, UINT32_MAX, &count, NULL))
        return snippet_fail(
            argument->source, error, SPEC_ERROR_VALUE,
            "expected a type and a count from 1 to %u, such as int[4], found \"%.40s\"", UINT32_MAX,
            word);
    argument->count = (uint32_t)count;
    return read_type(argument, pieces[0], error);
}

/* Lays out the fewest elements after which the numbers start over at an element's start. */
static void lay_out(Reader *reader, const GArray *numbers)
{
    PiglitArgument *argument = reader->argument;
    size_t total = numbers->len;
    while (total % argument->width)
        total += numbers->len;
    size_t count = MIN(total / argument->width, argument->count);
    size_t stride = argument_stride(argument);
    uint8_t *bytes = pool_own(reader->pool, g_malloc0_n(count, stride));
    for (size_t n = 0; n < count * argument->width; n++) {
        size_t within = n % argument->width * scalar_info[argument->scalar].size;
        scalar_store(argument->scalar, bytes + n / argument->width * stride + within,
                     g_array_index(numbers, uint64_t, n % numbers->len));
    }
    argument->bytes = bytes;
    argument->size = count * stride;
}

static bool read_numbers(Reader *reader, bool repeats, GError **error)
{
    const PiglitArgument *argument = reader->argument;
    g_autoptr(GArray) numbers = g_array_new(false, false, sizeof(uint64_t));
    while (*reader->words && !g_str_equal(*reader->words, "tolerance")) {
        uint64_t bits;
        if (!read_scalar(argument, take_word(reader), &bits, error))
            return false;
        g_array_append_val(numbers, bits);
    }
    uint64_t wanted = (uint64_t)argument->count * argument->width;
    if (repeats ? numbers->len == 0 : numbers->len != wanted)
        return snippet_fail(argument->source, error, SPEC_ERROR_VALUE,
                            "argument %u takes %" PRIu64 " numbers, and %u are given",
                            argument->index, wanted, numbers->len);
    lay_out(reader, numbers);
    return true;
}

static bool read_contents(Reader *reader, GError **error)
{
    PiglitArgument *argument = reader->argument;
    bool is_buffer = argument->form == FORM_BUFFER;
    argument->is_null = take_keyword(reader, "null");
    if (argument->is_null || (is_buffer && take_keyword(reader, "random")))
        return true;
    return read_numbers(reader, is_buffer && take_keyword(reader, "repeat"), error);
}

static bool read_tolerance(Reader *reader, GError **error)
{
    PiglitArgument *argument = reader->argument;
    const ScalarInfo *info = &scalar_info[argument->scalar];
    const char *word = take_word(reader);
    argument->in_ulp = take_keyword(reader, "ulp");
    if (argument->in_ulp && !info->is_float)
        return snippet_fail(argument->source, error, SPEC_ERROR_VALUE, "integers have no ulp");
    if (argument->in_ulp || !info->is_float) {
        uint64_t bound;
        if (!read_unsigned(argument->source, word, UINT64_MAX, &bound, error))
            return false;
        argument->any_value = argument->in_ulp && bound >> info->precision;
        argument->tolerance = pool_own(reader->pool, g_strdup_printf("%" PRIu64 "ul", bound));
        return true;
    }
    double bound;
    if (!parse_float(word, &bound) || !isfinite(bound) || bound < 0)
        return snippet_fail(argument->source, error, SPEC_ERROR_VALUE,
                            "a tolerance is a finite number of at least 0, not \"%.40s\"", word);
    argument->tolerance = pool_own(reader->pool, g_strdup_printf("%.17elf", bound));
    return true;
}

static bool read_data(Reader *reader, bool is_output, GError **error)
{
    PiglitArgument *argument = reader->argument;
    const char *type = take_word(reader);
    if (!(argument->form == FORM_BUFFER ? read_buffer_type : read_type)(argument, type, error) ||
        !read_contents(reader, error))
        return false;
    if (is_output && (argument->form != FORM_BUFFER || !argument->bytes))
        return snippet_fail(argument->source, error, SPEC_ERROR_VALUE,
                            "arg_out takes a buffer with its expected numbers");
    if (is_output && take_keyword(reader, "tolerance") && !read_tolerance(reader, error))
        return false;
    return !*reader->words || snippet_fail(argument->source, error, SPEC_ERROR_VALUE,
                                           "unexpected \"%.40s\" at the end of %s", *reader->words,
                                           is_output ? "arg_out" : "arg_in");
}

const PiglitArgument *argument_read(const Snippet *source, bool is_output, Pool *pool,
                                    GError **error)
{
    g_auto(GStrv) words = split_words(source->text);
    PiglitArgument *argument = pool_own(pool, g_new(PiglitArgument, 1));
    Reader reader = {argument, words, pool};
    uint64_t index;
    if (!read_unsigned(source, take_word(&reader), MAX_ARGUMENTS - 1, &index, error))
        return NULL;
    Form form = take_keyword(&reader, "buffer")    ? FORM_BUFFER
                : take_keyword(&reader, "image")   ? FORM_IMAGE
                : take_keyword(&reader, "sampler") ? FORM_SAMPLER
                                                   : FORM_VALUE;
    *argument = (PiglitArgument){source, (unsigned)index, form, .count = 1};
    return form >= FORM_IMAGE || read_data(&reader, is_output, error) ? argument : NULL;
}
