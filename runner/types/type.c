#include "runner/types/type.h"

#include <string.h>

enum {
    MAX_LENGTH = 4
};

/* Indexed by kind, columns and rows. One column is a vector, and one row of it a scalar. */
static Type builtin_types[SCALAR_COUNT][MAX_LENGTH + 1][MAX_LENGTH + 1];

struct TypeTable {
    GHashTable *by_name;
    GPtrArray *allocations;
};

static char *builtin_name(const char *prefix, unsigned columns, unsigned rows)
{
    if (columns == 1)
        return g_strdup_printf("%svec%u", prefix, rows);
    return g_strdup_printf("%smat%ux%u", prefix, columns, rows);
}

static void define_shape(GHashTable *names, ScalarKind kind, unsigned columns, unsigned rows)
{
    const ScalarInfo *info = &scalar_info[kind];
    Type *type = &builtin_types[kind][columns][rows];
    *type = (Type){
        .kind = columns == 1 ? TYPE_VECTOR : TYPE_MATRIX,
        .name = builtin_name(info->vector_prefix, columns, rows),
        .scalar = kind,
        .length = columns == 1 ? rows : columns,
        .element = &builtin_types[kind][1][columns == 1 ? 1 : rows],
        .scalar_count = columns * rows,
    };
    const char *letter = info->is_float ? "f" : info->is_signed ? "i" : "u";
    g_autofree char *sized = g_strdup_printf("%s%u", letter, 8 * info->size);
    const char *prefixes[] = {info->vector_prefix, sized};
    for (unsigned n = 0; n < (kind == SCALAR_BOOL ? 1 : 2); n++) {
        g_hash_table_insert(names, builtin_name(prefixes[n], columns, rows), type);
        if (columns == rows)
            g_hash_table_insert(names, g_strdup_printf("%smat%u", prefixes[n], rows), type);
    }
    g_hash_table_insert(names, g_strdup(type->name), type);
}

static gpointer define_builtins(G_GNUC_UNUSED gpointer data)
{
    static const struct {
        const char *name;
        ScalarKind kind;
    } aliases[] = {
        {"int32_t", SCALAR_INT32},     {"uint32_t", SCALAR_UINT32},   {"half", SCALAR_FLOAT16},
        {"float32_t", SCALAR_FLOAT32}, {"float64_t", SCALAR_FLOAT64},
    };
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (ScalarKind kind = 0; kind < SCALAR_COUNT; kind++) {
        Type *scalar = &builtin_types[kind][1][1];
        *scalar = (Type){TYPE_SCALAR, scalar_info[kind].name, kind, 1, .scalar_count = 1};
        g_hash_table_insert(names, g_strdup(scalar->name), scalar);
        unsigned max_columns = scalar_info[kind].is_float ? MAX_LENGTH : 1;
        for (unsigned columns = 1; columns <= max_columns; columns++) {
            for (unsigned rows = 2; rows <= MAX_LENGTH; rows++)
                define_shape(names, kind, columns, rows);
        }
    }
    for (size_t n = 0; n < G_N_ELEMENTS(aliases); n++)
        g_hash_table_insert(names, g_strdup(aliases[n].name),
                            &builtin_types[aliases[n].kind][1][1]);
    return names;
}

static GHashTable *builtin_names(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, define_builtins, NULL);
}

const Type *type_matrix(ScalarKind kind, unsigned columns, unsigned rows)
{
    builtin_names();
    return &builtin_types[kind][columns][rows];
}

const Type *type_vector(ScalarKind kind, unsigned length)
{
    return type_matrix(kind, 1, length);
}

const Type *type_scalar(ScalarKind kind)
{
    return type_vector(kind, 1);
}

const Type *type_builtin(const char *name)
{
    return g_hash_table_lookup(builtin_names(), name);
}

const Type *type_part(const Type *type, uint32_t index)
{
    return type->kind == TYPE_STRUCT ? type->members[index].type : type->element;
}

uint32_t type_part_start(const Type *type, uint32_t index)
{
    if (type->kind != TYPE_STRUCT)
        return index * type->element->scalar_count;
    uint32_t start = 0;
    for (uint32_t n = 0; n < index; n++)
        start += type->members[n].type->scalar_count;
    return start;
}

int type_find_member(const Type *type, const char *name)
{
    for (uint32_t n = 0; type->kind == TYPE_STRUCT && n < type->length; n++) {
        if (g_str_equal(type->members[n].name, name))
            return (int)n;
    }
    return -1;
}

void type_append_value(GString *text, const Type *type, const uint64_t *bits, bool hexadecimal)
{
    if (type->kind == TYPE_SCALAR) {
        scalar_append(text, type->scalar, *bits, hexadecimal);
        return;
    }
    g_string_append_printf(text, "%s(", type->name);
    for (uint32_t n = 0; n < type->length; n++) {
        g_string_append(text, n ? ", " : "");
        type_append_value(text, type_part(type, n), bits + type_part_start(type, n), hexadecimal);
    }
    g_string_append_c(text, ')');
}

TypeTable *type_table_new(void)
{
    TypeTable *table = g_new(TypeTable, 1);
    table->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    table->allocations = g_ptr_array_new_with_free_func(g_free);
    return table;
}

void type_table_free(TypeTable *table)
{
    if (!table)
        return;
    g_hash_table_unref(table->by_name);
    g_ptr_array_unref(table->allocations);
    g_free(table);
}

static void *own(TypeTable *table, void *allocation)
{
    g_ptr_array_add(table->allocations, allocation);
    return allocation;
}

static const Type *add_type(TypeTable *table, Type type, uint64_t scalar_count)
{
    if (scalar_count > TYPE_MAX_SCALARS)
        return NULL;
    char *name = own(table, g_strdup(type.name));
    type.name = name;
    type.scalar_count = (uint32_t)scalar_count;
    Type *copy = own(table, g_memdup2(&type, sizeof type));
    g_hash_table_insert(table->by_name, name, copy);
    return copy;
}

const Type *type_table_array(TypeTable *table, const Type *element, uint32_t length)
{
    /* The outermost length comes first: int[2][3] is two of int[3]. */
    int stem = (int)strcspn(element->name, "[");
    g_autofree char *name =
        g_strdup_printf("%.*s[%u]%s", stem, element->name, length, element->name + stem);
    const Type *known = type_table_find(table, name);
    if (known)
        return known;
    Type type = {TYPE_ARRAY, name, .length = length, .element = element};
    return add_type(table, type, (uint64_t)length * element->scalar_count);
}

const Type *type_table_struct(TypeTable *table, const char *name, const Member *members,
                              uint32_t count)
{
    Member *copies = own(table, g_new(Member, count));
    uint64_t scalar_count = 0;
    for (uint32_t n = 0; n < count; n++) {
        copies[n] = (Member){own(table, g_strdup(members[n].name)), members[n].type};
        scalar_count += members[n].type->scalar_count;
    }
    Type type = {TYPE_STRUCT, name, .length = count, .members = copies};
    return add_type(table, type, scalar_count);
}

void type_table_alias(TypeTable *table, const char *name, const Type *type)
{
    g_hash_table_insert(table->by_name, (char *)name, (Type *)type);
}

const Type *type_table_find(const TypeTable *table, const char *name)
{
    const Type *builtin = type_builtin(name);
    return builtin ? builtin : g_hash_table_lookup(table->by_name, name);
}
