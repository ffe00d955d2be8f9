#include "runner/execute/findings.h"

#include <string.h>

#include "runner/execute/lanes.h"

enum {
    SHOWN_ELEMENTS = 4,
    SHOWN_FIELDS = 3, /* of each */
    /* An unsigned number this large is more likely bits than a count. */
    HEXADECIMAL_FROM = 1 << 24,
};

typedef struct {
    uint32_t index;
    unsigned fields;
    GString *text;
} Finding;

struct Findings {
    Site site;
    GArray *fields;
    uint32_t count;
    Finding shown[SHOWN_ELEMENTS]; /* by index */
    Finding *current;
};

Findings *findings_new(Site site)
{
    const Symbol *symbol = site.memory->buffer->symbol;
    Findings *findings = g_new(Findings, 1);
    *findings = (Findings){site, layout_fields(symbol->type, symbol->rule)};
    for (size_t n = 0; n < SHOWN_ELEMENTS; n++)
        findings->shown[n] = (Finding){UINT32_MAX, .text = g_string_new(NULL)};
    return findings;
}

void findings_free(Findings *findings)
{
    if (!findings)
        return;
    for (size_t n = 0; n < SHOWN_ELEMENTS; n++)
        g_string_free(findings->shown[n].text, true);
    g_array_unref(findings->fields);
    g_free(findings);
}

const GArray *findings_fields(const Findings *findings)
{
    return findings->fields;
}

bool findings_add(Findings *findings, uint32_t index)
{
    findings->count++;
    Finding *place = &findings->shown[SHOWN_ELEMENTS - 1];
    if (index >= place->index)
        return false;
    GString *text = g_string_truncate(place->text, 0);
    for (; place > findings->shown && place[-1].index > index; place--)
        place[0] = place[-1];
    *place = (Finding){index, .text = text};
    findings->current = place;
    return true;
}

static void describe(Findings *findings, const char *path, uint32_t offset, const char *expected,
                     const char *got)
{
    const Site *site = &findings->site;
    Finding *finding = findings->current;
    if (finding->fields++ >= SHOWN_FIELDS)
        return;
    g_string_append_printf(finding->text, "%s[%u]%s  ", site->memory->name, finding->index, path);
    if (site->memory->buffer->symbol->count == grid_invocations(site->grid)) {
        invocation_append(finding->text, site->grid, site->lanes, finding->index);
        g_string_append(finding->text, "  ");
    }
    g_string_append_printf(finding->text, "byte %zu\n  expected  %s\n  got       %s\n",
                           finding->index * site->memory->stride + offset, expected, got);
}

static bool looks_like_bits(const Findings *findings, const Type *type, const uint64_t *bits)
{
    if (scalar_info[type->scalar].is_signed || scalar_info[type->scalar].is_float)
        return false;
    bool large = findings->site.lanes && type == type_vector(SCALAR_UINT32, 4);
    for (uint32_t n = 0; n < type->length; n++)
        large |= bits[n] >= HEXADECIMAL_FROM;
    return large;
}

static uint64_t *load_element(const Buffer *buffer, const uint8_t *element)
{
    uint64_t *bits = g_new(uint64_t, buffer->symbol->type->scalar_count);
    for (uint32_t n = 0; n < buffer->symbol->type->scalar_count; n++)
        bits[n] = scalar_load(buffer->slots[n].kind, element + buffer->slots[n].offset);
    return bits;
}

static bool is_untouched(const Findings *findings, uint32_t offset, size_t size)
{
    const Memory *memory = findings->site.memory;
    uint32_t index = findings->current->index;
    return !memcmp(memory_initial(memory, index) + offset, memory_final(memory, index) + offset,
                   size);
}

static const char *untouched_remark(const Findings *findings)
{
    return findings->site.memory->buffer->init->len ? "  (as before the launch)"
                                                    : "  (poison: never written)";
}

void findings_describe_field(Findings *findings, const Field *field, const uint64_t *expected,
                             const char *remark)
{
    const Memory *memory = findings->site.memory;
    const Type *type = field->type;
    g_autofree uint64_t *element =
        load_element(memory->buffer, memory_final(memory, findings->current->index));
    const uint64_t *got = element + field->first_scalar;
    expected += field->first_scalar;
    bool untouched =
        is_untouched(findings, field->offset, type->length * scalar_info[type->scalar].size);
    bool hexadecimal = looks_like_bits(findings, type, expected);
    g_autoptr(GString) expected_text = g_string_new(NULL);
    g_autoptr(GString) got_text = g_string_new(NULL);
    type_append_value(expected_text, type, expected, hexadecimal);
    type_append_value(got_text, type, got, hexadecimal || looks_like_bits(findings, type, got));
    g_string_append(got_text, untouched ? untouched_remark(findings) : remark);
    describe(findings, field->path, field->offset, expected_text->str, got_text->str);
}

void findings_describe_padding(Findings *findings, uint32_t offset)
{
    const Memory *memory = findings->site.memory;
    uint32_t index = findings->current->index;
    g_autofree char *expected = g_strdup_printf("0x%02x", memory_initial(memory, index)[offset]);
    g_autofree char *got =
        g_strdup_printf("0x%02x  (must come back unchanged)", memory_final(memory, index)[offset]);
    describe(findings, " padding", offset, expected, got);
}

void findings_describe_element(Findings *findings, const char *expected)
{
    const Memory *memory = findings->site.memory;
    g_autofree uint64_t *bits =
        load_element(memory->buffer, memory_final(memory, findings->current->index));
    g_autoptr(GString) got = g_string_new(NULL);
    type_append_value(got, memory->buffer->symbol->type, bits, false);
    if (is_untouched(findings, 0, memory->stride))
        g_string_append(got, untouched_remark(findings));
    describe(findings, "", 0, expected, got->str);
}

void findings_report(const Findings *findings, Outcome *outcome)
{
    if (!findings->count)
        return;
    const Memory *memory = findings->site.memory;
    outcome->status = STATUS_FAIL;
    outcome_say(outcome, "%s: %u of %u elements differ", memory->name, findings->count,
                memory->buffer->symbol->count);
    for (size_t n = 0; n < SHOWN_ELEMENTS; n++)
        g_string_append(outcome->detail, findings->shown[n].text->str);
}
