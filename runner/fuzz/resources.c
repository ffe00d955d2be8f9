/* What a random kernel is given: its launch, constants, values, structs, buffers and shared memory.
 */
#include "runner/fuzz/generator.h"

enum {
    MAX_GROUP_SIZE = 128 /* so that a sum over a subgroup stays exact */
};

static json_t *section(Generator *g, const char *key)
{
    if (!json_object_get(g->spec, key))
        json_object_set_new(g->spec, key, json_object());
    return json_object_get(g->spec, key);
}

static void set_sizes(Generator *g, const char *key, const unsigned sizes[3])
{
    json_t *list = json_array();
    for (unsigned axis = 0; axis < (sizes[2] > 1 ? 3U : sizes[1] > 1 ? 2 : 1); axis++)
        json_array_append_new(list, json_sprintf("%u", sizes[axis]));
    json_object_set_new(g->spec, key, list);
}

void choose_launch(Generator *g)
{
    static const unsigned shapes[][3] = {{1, 1, 1},  {3, 1, 1},  {8, 1, 1},  {16, 1, 1},
                                         {32, 1, 1}, {64, 1, 1}, {37, 1, 1}, {96, 1, 1},
                                         {8, 8, 1},  {5, 7, 1},  {1, 33, 1}, {4, 4, 4},
                                         {3, 5, 2},  {2, 1, 19}, {128, 1, 1}};
    const uint64_t *limits = g->device->limits;
    const unsigned *shape = shapes[random_below(g, G_N_ELEMENTS(shapes))];
    unsigned local[3];
    unsigned groups[3];
    uint64_t room = MIN(limits[LIMIT_MAX_GROUP_SIZE], MAX_GROUP_SIZE);
    for (unsigned axis = 0; axis < 3; axis++) {
        local[axis] = CLAMP(MIN(room, limits[LIMIT_MAX_LOCAL_X + axis]), 1, shape[axis]);
        room /= local[axis];
        groups[axis] =
            1 + (axis == 0 || random_chance(g, 20) ? random_below(g, 3 - (axis > 0)) : 0);
    }
    set_sizes(g, "local", local);
    set_sizes(g, "groups", groups);
}

/* `features` are for 8 and for 16 bits. */
static const Type *storable_type(Generator *g, Feature narrowest, Feature narrow)
{
    const Type *type = random_type(g);
    unsigned size = scalar_info[type->scalar].size;
    bool is_storable =
        type->scalar != SCALAR_BOOL && (size >= 4 || device_has(g, size == 1 ? narrowest : narrow));
    return is_storable ? type : type_vector(SCALAR_UINT32, type->length);
}

/* For the host model: a scrambling of `index`. */
static char *random_scalar_text(Generator *g, ScalarKind scalar, const char *index)
{
    uint32_t factor = (uint32_t)random_bits(g) | 1;
    const char *word = keep_printf(g, "(%s + %uu) * %uu", index, random_below(g, 99), factor);
    const ScalarInfo *info = &scalar_info[scalar];
    if (info->is_float)
        return keep_printf(g, "%s(int(%s) >> 27)", info->name, word);
    if (random_chance(g, 30))
        return keep_printf(g, "%s(int(%s) >> 29)", info->name, word);
    return keep_printf(g, info->size == 8 ? "%s(uint64_t(%s) * 0x9e3779b97ul)" : "%s(%s)",
                       info->name, word);
}

static json_t *random_contents(Generator *g, const char *type, ScalarKind scalar, unsigned count,
                               const char *index)
{
    if (count == 1)
        return json_string(random_scalar_text(g, scalar, index));
    g_autoptr(GString) text = g_string_new(type);
    for (unsigned n = 0; n < count; n++)
        g_string_append_printf(text, "%s%s", n ? ", " : "(", random_scalar_text(g, scalar, index));
    return json_string(g_string_append_c(text, ')')->str);
}

static void declare_uniforms(Generator *g)
{
    for (unsigned count = random_below(g, 4), n = 0; n < count; n++) {
        ScalarKind scalar = random_scalar(g);
        const Type *type = type_scalar(scalar_info[scalar].size < 4 ? SCALAR_UINT32 : scalar);
        char *name = keep_printf(g, "constant%u", n);
        const char *value = scalar == SCALAR_BOOL ? RANDOM_OF(g, "true", "false")
                                                  : keep_printf(g, "%u", random_below(g, 13));
        json_object_set_new(
            section(g, "constants"), name,
            json_pack("{ss ss ss}", "type", type->name, "value", value, "specialize", "true"));
        add_place(g, (Place){name, type, .is_uniform = true});
    }
    for (unsigned count = random_below(g, 4), n = 0; n < count; n++) {
        const Type *type = storable_type(g, FEATURE_VALUE8, FEATURE_VALUE16);
        char *name = keep_printf(g, "value%u", n);
        json_object_set_new(
            section(g, "values"), name,
            json_pack("{ss so}", "type", type->name, "value",
                      random_contents(g, type->name, type->scalar, type->length, "0u")));
        add_place(g, (Place){name, type, .is_uniform = true});
    }
}

/* A struct that has been declared in the spec. */
typedef struct {
    char *name;
    json_t *contents;
    GArray *leaves; /* of Place, each with the path from the struct */
} Record;

static void record_clear(Record *record)
{
    json_decref(record->contents);
    g_clear_pointer(&record->leaves, g_array_unref);
}

static void add_leaves(Generator *g, GArray *places, const Record *record, Place whole)
{
    for (unsigned n = 0; n < record->leaves->len; n++) {
        Place leaf = whole;
        leaf.type = g_array_index(record->leaves, Place, n).type;
        leaf.pattern =
            keep_printf(g, "%s%s", whole.pattern, g_array_index(record->leaves, Place, n).pattern);
        g_array_append_val(places, leaf);
    }
}

static void add_member(Generator *g, Record *record, json_t *members, bool is_uniform)
{
    const Type *type = is_uniform ? storable_type(g, FEATURE_UNIFORM8, FEATURE_UNIFORM16)
                                  : storable_type(g, FEATURE_STORAGE8, FEATURE_STORAGE16);
    char *member = keep_printf(g, "m%u", g->names++);
    const ScalarInfo *info = &scalar_info[type->scalar];
    unsigned columns =
        info->is_float && type->length > 1 && random_chance(g, 50) ? 2 + random_below(g, 3) : 1;
    unsigned length = columns == 1 && random_chance(g, 30) ? 1 + random_below(g, 3) : 0;
    const char *name =
        columns > 1 ? keep_printf(g, "%smat%ux%u", info->vector_prefix, columns, type->length)
                    : type->name;
    json_object_set_new(members, member,
                        length ? json_sprintf("%s[%u]", name, length) : json_string(name));
    json_object_set_new(record->contents, member,
                        random_contents(g, name, type->scalar, columns * type->length,
                                        length ? "i * 4u + j" : "i"));
    Place leaf = {length || columns > 1 ? keep_printf(g, ".%s[$#%u]", member, MAX(length, columns))
                                        : keep_printf(g, ".%s", member),
                  type};
    g_array_append_val(record->leaves, leaf);
}

static Record declare_record(Generator *g, bool is_uniform, unsigned depth)
{
    Record record = {keep_printf(g, "Record%u", g->names++), json_object(),
                     g_array_new(false, false, sizeof(Place))};
    json_t *members = json_object();
    for (unsigned count = 1 + random_below(g, 4); count--;) {
        if (depth || !random_chance(g, 15)) {
            add_member(g, &record, members, is_uniform);
            continue;
        }
        Record inner = declare_record(g, is_uniform, depth + 1);
        char *member = keep_printf(g, "m%u", g->names++);
        json_object_set_new(members, member, json_string(inner.name));
        json_object_set(record.contents, member, inner.contents);
        add_leaves(g, record.leaves, &inner, (Place){keep_printf(g, ".%s", member)});
        record_clear(&inner);
    }
    json_object_set_new(section(g, "types"), record.name, members);
    return record;
}

static json_t *add_buffer(Generator *g, const char *name, const char *type, json_t *contents,
                          bool is_checked)
{
    json_t *buffer = json_pack("{ss so* ss*}", "type", type, "init", contents, "reference",
                               is_checked ? "true" : NULL);
    json_object_set_new(section(g, "buffers"), name, buffer);
    return buffer;
}

static void set_text(json_t *map, const char *key, const char *text)
{
    json_object_set_new(map, key, json_string(text));
}

static void choose_layout(Generator *g, json_t *buffer)
{
    const char *layout = RANDOM_OF(g, "std430", "std140", "scalar", "opencl");
    set_text(buffer, "layout",
             g_str_has_prefix(layout, "std") || device_has(g, FEATURE_SCALAR_LAYOUT) ? layout
                                                                                     : "std430");
}

static void add_aggregate(Generator *g, const Record *record, Place whole)
{
    Aggregate aggregate = {whole.pattern, record->name, whole.is_writable};
    g_array_append_val(g->aggregates, aggregate);
    add_leaves(g, g->places, record, whole);
}

static void declare_records(Generator *g)
{
    bool is_uniform = random_chance(g, 25);
    Record record = declare_record(g, is_uniform, 0);
    json_t *inputs = add_buffer(g, "inputs", record.name, json_deep_copy(record.contents), false);
    set_text(inputs, "count", keep_printf(g, "%u", INPUT_COUNT));
    if (is_uniform)
        set_text(inputs, "kind", "uniform");
    else
        choose_layout(g, inputs);
    add_aggregate(g, &record,
                  (Place){keep_printf(g, "inputs[$#%u]", INPUT_COUNT), .is_uniform = true});
    if (random_chance(g, 50)) {
        choose_layout(g,
                      add_buffer(g, "records", record.name, json_deep_copy(record.contents), true));
        add_aggregate(g, &record,
                      (Place){keep_printf(g, "records[invocation_index()]"), .is_writable = true});
    }
    if (random_chance(g, 30)) {
        write_line(g, "%s copy;", record.name);
        add_aggregate(g, &record, (Place){keep_printf(g, "copy"), .is_writable = true});
        g->has_copy = true;
    }
    record_clear(&record);
}

static void declare_atomics(Generator *g)
{
    bool is_wide = device_has(g, FEATURE_BUFFER_ATOMIC64) && g->scalar_weights[SCALAR_UINT64];
    bool is_signed = random_chance(g, 40);
    g->counter =
        type_scalar(is_wide && random_chance(g, 50) ? (is_signed ? SCALAR_INT64 : SCALAR_UINT64)
                                                    : (is_signed ? SCALAR_INT32 : SCALAR_UINT32));
    for (unsigned n = 0; n < COUNTER_SLOTS; n++)
        g->counter_functions[n] = atomic_functions[random_below(g, ATOMIC_FUNCTION_COUNT)];
    const char *name = g->counter->name;
    set_text(
        add_buffer(g, "counters", name, random_contents(g, name, g->counter->scalar, 1, "i"), true),
        "count", keep_printf(g, "%u", 2 * COUNTER_SLOTS));
    add_buffer(g, "cells", name, json_sprintf("%s(i %% 4u)", name), true);
}

static void add_shared_places(Generator *g, const char *array, const char *first, const Type *type)
{
    add_place(g, (Place){keep_printf(g, "%s[%sgl_LocalInvocationIndex]", array, first), type, true,
                         .phase = PHASE_OWN});
    add_place(g, (Place){keep_printf(g, "%s[%s$#g]", array, first), type, .phase = PHASE_READ});
}

static void declare_sharing(Generator *g)
{
    write_line(
        g, "const uint group_size = gl_WorkGroupSize.x * gl_WorkGroupSize.y * gl_WorkGroupSize.z;");
    if (random_chance(g, 60)) {
        g->tile = random_chance(g, 40) ? type_scalar(SCALAR_UINT32) : random_type(g);
        write_line(g, "shared %s tile[group_size];", g->tile->name);
        add_shared_places(g, "tile", "", g->tile);
    }
    g->has_exchange = random_chance(g, 20);
    if (g->has_exchange) {
        json_object_set_new(add_buffer(g, "exchange", "uint", json_string("i"), true), "qualifiers",
                            json_pack("[s]", "coherent"));
        write_line(g, "uint first = group_size * (gl_WorkGroupID.x + gl_NumWorkGroups.x * "
                      "(gl_WorkGroupID.y + gl_NumWorkGroups.y * gl_WorkGroupID.z));");
        add_shared_places(g, "exchange", "first + ", type_scalar(SCALAR_UINT32));
    }
}

void declare_resources(Generator *g)
{
    const Type *uint = type_scalar(SCALAR_UINT32);
    const Type *uvec3 = type_vector(SCALAR_UINT32, 3);
    add_place(g, (Place){keep_printf(g, "gl_WorkGroupID"), uvec3, .is_uniform = true});
    add_place(g, (Place){keep_printf(g, "gl_GlobalInvocationID"), uvec3});
    add_place(g, (Place){keep_printf(g, "gl_LocalInvocationID"), uvec3});
    add_place(g, (Place){keep_printf(g, "gl_LocalInvocationIndex"), uint});
    write_line(g, "uint sum = 1u;");
    declare_uniforms(g);
    declare_records(g);
    add_buffer(g, "results", "uint", NULL, true);
    g->has_reals = random_chance(g, 40);
    if (g->has_reals)
        add_buffer(g, "reals", keep_printf(g, "float[%u]", REAL_SLOTS), json_string("0.0"), true);
    if (random_chance(g, 40))
        declare_atomics(g);
    declare_sharing(g);
}

void initialise_resources(Generator *g)
{
    if (g->has_copy)
        write_line(g, "copy = inputs[invocation_index() %% %uu];", INPUT_COUNT);
    if (g->tile)
        write_line(g, "tile[gl_LocalInvocationIndex] = %s(gl_LocalInvocationIndex & 15u);",
                   g->tile->name);
    g->phase = PHASE_OWN;
}
