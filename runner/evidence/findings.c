#include "runner/evidence/findings.h"

#include <string.h>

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
    GArray *bytes;  /* of WrongByte */
    json_t *ballot; /* see picture_bits_row; or NULL */
} Finding;

struct Findings {
    Site site;
    GArray *fields;
    uint32_t count;
    bool *wrong;                   /* by element; NULL until one is */
    Finding shown[SHOWN_ELEMENTS]; /* by index */
    Finding *current;
};

Findings *findings_new(Site site)
{
    const Symbol *symbol = site.memory->buffer->symbol;
    Findings *findings = g_new(Findings, 1);
    *findings = (Findings){site, layout_fields(symbol->type, symbol->rule)};
    for (size_t n = 0; n < SHOWN_ELEMENTS; n++)
        findings->shown[n] = (Finding){UINT32_MAX};
    return findings;
}

static void finding_clear(Finding *finding)
{
    if (!finding->text)
        return;
    g_string_free(finding->text, true);
    g_array_unref(finding->bytes);
    json_decref(finding->ballot);
}

void findings_free(Findings *findings)
{
    if (!findings)
        return;
    for (size_t n = 0; n < SHOWN_ELEMENTS; n++)
        finding_clear(&findings->shown[n]);
    g_free(findings->wrong);
    g_array_unref(findings->fields);
    g_free(findings);
}

const GArray *findings_fields(const Findings *findings)
{
    return findings->fields;
}

bool findings_add(Findings *findings, uint32_t index)
{
    if (findings->count++ == 0)
        findings->wrong = g_new0(bool, findings->site.memory->buffer->symbol->count);
    findings->wrong[index] = true;
    Finding *place = &findings->shown[SHOWN_ELEMENTS - 1];
    if (index >= place->index)
        return false;
    finding_clear(place);
    for (; place > findings->shown && place[-1].index > index; place--)
        place[0] = place[-1];
    *place = (Finding){index, .text = g_string_new(NULL),
                       .bytes = g_array_new(false, false, sizeof(WrongByte))};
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
    return contents_are_given(&findings->site.memory->buffer->init) ? "  (as before the launch)"
                                                                    : "  (poison: never written)";
}

static void note_byte(const Findings *findings, uint32_t offset, uint8_t expected)
{
    Finding *finding = findings->current;
    WrongByte wrong = {finding->index * findings->site.memory->stride + offset, expected};
    if (finding->bytes->len < PICTURE_BYTES)
        g_array_append_val(finding->bytes, wrong);
}

static void note_for_pictures(const Findings *findings, const Field *field,
                              const uint64_t *expected, const uint64_t *got)
{
    const Site *site = &findings->site;
    Finding *finding = findings->current;
    unsigned size = scalar_info[field->type->scalar].size;
    for (uint32_t n = 0; n < field->type->length * size; n++)
        note_byte(findings, field->offset + n, expected[n / size] >> n % size * 8);
    bool has_lanes =
        site->lanes && site->memory->buffer->symbol->count == grid_invocations(site->grid);
    bool is_ballot = has_lanes && field->type == type_vector(SCALAR_UINT32, 4);
    /* The bits of poison would say nothing. */
    if (is_ballot && !finding->ballot && !is_untouched(findings, field->offset, 4 * size))
        finding->ballot = picture_bits_row(site, finding->index, field->path, expected, got);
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
    note_for_pictures(findings, field, expected, got);
}

/* As in "[1].y"; empty if the element's type has no scalar there. */
static char *scalar_path(const Findings *findings, Slot slot)
{
    for (guint n = 0; n < findings->fields->len; n++) {
        const Field *field = &g_array_index(findings->fields, Field, n);
        uint32_t component = (slot.offset - field->offset) / scalar_info[slot.kind].size;
        if (field->type->scalar == slot.kind && component < field->type->length)
            return field->type->length == 1
                       ? g_strdup(field->path)
                       : g_strdup_printf("%s.%c", field->path, "xyzw"[component]);
    }
    return g_strdup("");
}

void findings_describe_scalar(Findings *findings, Slot slot, const char *expected,
                              const uint64_t *bits)
{
    const uint8_t *element = memory_final(findings->site.memory, findings->current->index);
    unsigned size = scalar_info[slot.kind].size;
    g_autoptr(GString) got = g_string_new(NULL);
    scalar_append(got, slot.kind, scalar_load(slot.kind, element + slot.offset), false);
    if (is_untouched(findings, slot.offset, size))
        g_string_append(got, untouched_remark(findings));
    g_autofree char *path = scalar_path(findings, slot);
    describe(findings, path, slot.offset, expected, got->str);
    for (unsigned n = 0; bits && n < size; n++)
        note_byte(findings, slot.offset + n, *bits >> n * 8);
}

void findings_describe_padding(Findings *findings, uint32_t offset)
{
    const Memory *memory = findings->site.memory;
    uint32_t index = findings->current->index;
    g_autofree char *expected = g_strdup_printf("0x%02x", memory_initial(memory, index)[offset]);
    g_autofree char *got =
        g_strdup_printf("0x%02x  (must come back unchanged)", memory_final(memory, index)[offset]);
    describe(findings, " padding", offset, expected, got);
    note_byte(findings, offset, memory_initial(memory, index)[offset]);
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

/* The bytes end before the first wrong element that is not described, lest it look right. */
static void draw(const Findings *findings, Outcome *outcome)
{
    const Memory *memory = findings->site.memory;
    g_autoptr(json_t) ballots = json_array();
    g_autoptr(GArray) bytes = g_array_new(false, false, sizeof(WrongByte));
    uint32_t shown = MIN(findings->count, SHOWN_ELEMENTS);
    for (const Finding *finding = findings->shown; finding < findings->shown + shown; finding++) {
        g_array_append_vals(bytes, finding->bytes->data, finding->bytes->len);
        if (finding->ballot)
            json_array_append(ballots, finding->ballot);
    }
    picture_grid(outcome, &findings->site, findings->wrong);
    picture_bits(outcome, memory, ballots);
    if (!bytes->len)
        return;
    size_t first = g_array_index(bytes, WrongByte, 0).offset;
    size_t from = first - MIN(first % memory->stride, PICTURE_BYTES / 4);
    size_t to = (findings->shown[shown - 1].index + 1) * memory->stride;
    picture_bytes(outcome, memory, from, to, bytes);
}

void findings_report(const Findings *findings, Outcome *outcome)
{
    if (!findings->count)
        return;
    const Memory *memory = findings->site.memory;
    outcome->status = STATUS_FAIL;
    outcome_say(outcome, "%s: %u of %u elements differ", memory->name, findings->count,
                memory->buffer->symbol->count);
    for (size_t n = 0; n < MIN(findings->count, SHOWN_ELEMENTS); n++)
        g_string_append(outcome->detail, findings->shown[n].text->str);
    draw(findings, outcome);
}
