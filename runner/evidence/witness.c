#include "runner/evidence/witness.h"

#include "runner/result/record.h"

enum {
    MAX_ELEMENT_BYTES = 1 << 16, /* of all that are kept, but there is always room for one */
    MAX_LANE_BYTES = 1 << 22,
};

static json_t *witness_of(Outcome *outcome)
{
    if (!outcome->witness)
        outcome->witness = json_pack("{s[]}", "elements");
    return outcome->witness;
}

static json_t *encoded(const void *bytes, size_t size)
{
    g_autofree char *text = g_base64_encode(bytes, size);
    return json_string(text);
}

static GBytes *decoded(const json_t *record, const char *key)
{
    size_t size;
    void *bytes = g_base64_decode(record_text(record, key), &size);
    return g_bytes_new_take(bytes, size);
}

void witness_add_element(Outcome *outcome, const Memory *memory, unsigned buffer, uint32_t element)
{
    json_t *elements = json_object_get(witness_of(outcome), "elements");
    if (json_array_size(elements) * MAX(memory->stride, 64) < MAX_ELEMENT_BYTES)
        json_array_append_new(
            elements, json_pack("{si sI so so}", "buffer", buffer, "element", (json_int_t)element,
                                "initial", encoded(memory_initial(memory, element), memory->stride),
                                "final", encoded(memory_final(memory, element), memory->stride)));
}

void witness_add_relation(Outcome *outcome)
{
    json_object_set_new(witness_of(outcome), "relation", json_true());
}

void witness_add_lanes(Outcome *outcome, const Lane *lanes, const Lane *usual, size_t count)
{
    size_t size = count * sizeof *lanes;
    if (memcmp(lanes, usual, size) != 0)
        json_object_set_new(witness_of(outcome), "lanes",
                            encoded(lanes, size <= MAX_LANE_BYTES ? size : 0));
}

void witness_add_kernel(Outcome *outcome, const KernelInfo *kernel)
{
    json_object_set_new(witness_of(outcome), "kernel",
                        json_pack("[III]", (json_int_t)kernel->max_group_size,
                                  (json_int_t)kernel->shared_bytes,
                                  (json_int_t)kernel->subgroup_size));
}

static void wrong_element_clear(void *data)
{
    WrongElement *wrong = data;
    g_bytes_unref(wrong->initial);
    g_bytes_unref(wrong->final);
}

GArray *witness_elements(const json_t *witness)
{
    GArray *elements = g_array_new(false, false, sizeof(WrongElement));
    g_array_set_clear_func(elements, wrong_element_clear);
    size_t index;
    const json_t *record;
    json_array_foreach (json_object_get(witness, "elements"), index, record) {
        WrongElement wrong = {json_integer_value(json_object_get(record, "buffer")),
                              json_integer_value(json_object_get(record, "element")),
                              decoded(record, "initial"), decoded(record, "final")};
        g_array_append_val(elements, wrong);
    }
    return elements;
}

bool witness_has_relation(const json_t *witness)
{
    return json_object_get(witness, "relation");
}

bool witness_lanes(const json_t *witness, size_t count, Lane **lanes)
{
    *lanes = NULL;
    if (!json_object_get(witness, "lanes"))
        return true;
    size_t size;
    g_autofree Lane *recorded = g_bytes_unref_to_data(decoded(witness, "lanes"), &size);
    if (size == count * sizeof *recorded)
        *lanes = g_steal_pointer(&recorded);
    return *lanes;
}

bool witness_kernel(const json_t *witness, KernelInfo *kernel)
{
    json_int_t facts[3];
    if (json_unpack(json_object_get(witness, "kernel"), "[III]", &facts[0], &facts[1], &facts[2]))
        return false;
    *kernel = (KernelInfo){facts[0], .shared_bytes = facts[1], .subgroup_size = facts[2]};
    return true;
}
