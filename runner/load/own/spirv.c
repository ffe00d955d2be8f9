/* A module's interface in a spec's types and layouts. */
#include "runner/load/files.h"
#include "runner/load/own/shader.h"

typedef struct {
    const Module *module;
    const Declarations *declarations;
    Plan *plan;
} Reflector;

/* A matrix's layout stands on the member that holds it, whatever arrays lie between. */
typedef struct {
    uint32_t stride;
    bool is_row_major;
} MatrixLayout;

static uint32_t decoration(const Reflector *reflector, uint32_t id, uint32_t member,
                           SpvDecoration which)
{
    const uint32_t *found = module_decoration(reflector->module, id, member, which);
    return found ? *found : 0;
}

static MatrixLayout matrix_layout(const Reflector *reflector, const SpirvType *parent,
                                  uint32_t member)
{
    return (MatrixLayout){
        decoration(reflector, parent->id, member, SpvDecorationMatrixStride),
        module_decoration(reflector->module, parent->id, member, SpvDecorationRowMajor)};
}

/* A buffer address is a uint64_t. */
static ScalarKind scalar_kind(const SpirvType *type)
{
    for (ScalarKind kind = SCALAR_INT8; kind < SCALAR_COUNT; kind++) {
        const ScalarInfo *info = &scalar_info[kind];
        if (info->size * 8 == type->width && info->is_float == (type->kind == SPIRV_FLOAT) &&
            (info->is_float || info->is_signed == type->is_signed))
            return kind;
    }
    return SCALAR_BOOL;
}

static const char *name_of(const Reflector *reflector, uint32_t id, uint32_t member)
{
    const char *name = module_name(reflector->module, id, member);
    g_autofree char *valid = name ? g_utf8_make_valid(name, -1) : NULL;
    return g_intern_string(valid);
}

/* A name that an expression can use. Stripped modules have none, and HLSL's have dots. */
static char *identifier(const char *name, const char *stem, uint32_t number)
{
    if (!name || g_ascii_isdigit(*name))
        return g_strdup_printf("%s%u", stem, number);
    return g_strcanon(g_strdup(name), G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_", '_');
}

static bool has_members(const Type *type, const Member *members, uint32_t count)
{
    bool same = type->kind == TYPE_STRUCT && type->length == count;
    for (uint32_t n = 0; same && n < count; n++)
        same = type->members[n].type == members[n].type &&
               g_str_equal(type->members[n].name, members[n].name);
    return same;
}

/* One struct stands in a module once for each layout, and in several steps' modules. */
static const Type *declare_struct(const Reflector *reflector, const char *wish,
                                  const Member *members, uint32_t count)
{
    Scope *scope = reflector->plan->scope;
    g_autoptr(GString) name = g_string_new(wish);
    for (const Type *known; (known = type_table_find(scope->types, name->str));) {
        if (has_members(known, members, count))
            return known;
        g_string_append_c(name, '_');
    }
    return type_table_struct(scope->types, name->str, members, count);
}

/* What to make of a type. */
typedef struct {
    bool as_stored; /* a row-major matrix becomes an array of its rows */
    MatrixLayout matrix;
    unsigned depth;
} Conversion;

static const Type *convert(const Reflector *reflector, const SpirvType *type, Conversion how);

static const Type *convert_struct(const Reflector *reflector, const SpirvType *type,
                                  const char *suffix, Conversion how)
{
    g_autoptr(GPtrArray) names = pool_new();
    g_autofree Member *members = g_new(Member, type->count);
    for (uint32_t n = 0; n < type->count; n++) {
        how.matrix = matrix_layout(reflector, type, n);
        members[n] = (Member){pool_own(names, identifier(name_of(reflector, type->id, n), "m", n)),
                              convert(reflector, type->members[n], how)};
        if (!members[n].type)
            return NULL;
    }
    g_autofree char *stem = identifier(name_of(reflector, type->id, NO_MEMBER), "Struct", type->id);
    g_autofree char *name = g_strconcat(stem, suffix, NULL);
    return type->count ? declare_struct(reflector, name, members, type->count) : NULL;
}

/* NULL if a spec has no such type. An open array gets one element. */
static const Type *convert(const Reflector *reflector, const SpirvType *type, Conversion how)
{
    TypeTable *types = reflector->plan->scope->types;
    if (++how.depth > MAX_NESTING || (type->scalars > TYPE_MAX_SCALARS && type->count))
        return NULL;
    if (spirv_is_scalar(type) || spirv_is_address(type))
        return type_scalar(scalar_kind(type));
    if (type->kind == SPIRV_STRUCT)
        return convert_struct(reflector, type, "", how);
    const Type *part = type->kind <= SPIRV_ARRAY ? convert(reflector, type->element, how) : NULL;
    if (!part)
        return NULL;
    if (type->kind == SPIRV_ARRAY)
        return type_table_array(types, part, MAX(type->count, 1));
    if (type->kind == SPIRV_VECTOR)
        return type_vector(part->scalar, type->count);
    if (how.as_stored && how.matrix.is_row_major)
        return type_table_array(types, type_vector(part->scalar, type->count), part->length);
    return type_matrix(part->scalar, type->count, part->length);
}

/* Appends where the module puts each scalar, in the order of the type that `how` makes. */
static void add_slots(const Reflector *reflector, const SpirvType *type, Conversion how,
                      uint32_t offset, GArray *slots)
{
    if (type->kind == SPIRV_STRUCT) {
        for (uint32_t n = 0; n < type->count; n++) {
            how.matrix = matrix_layout(reflector, type, n);
            add_slots(reflector, type->members[n], how,
                      offset + decoration(reflector, type->id, n, SpvDecorationOffset), slots);
        }
        return;
    }
    uint32_t stride = decoration(reflector, type->id, NO_MEMBER, SpvDecorationArrayStride);
    for (uint32_t n = 0; type->kind == SPIRV_ARRAY && n < MAX(type->count, 1); n++)
        add_slots(reflector, type->element, how, offset + n * stride, slots);
    uint32_t rows = type->kind == SPIRV_MATRIX ? type->element->count : type->scalars;
    for (uint32_t n = 0; type->kind != SPIRV_ARRAY && n < type->scalars; n++) {
        uint32_t line = n / rows;
        uint32_t place = n % rows;
        if (type->kind == SPIRV_MATRIX && how.matrix.is_row_major) {
            line = how.as_stored ? n / type->count : n % rows;
            place = how.as_stored ? n % type->count : n / rows;
        }
        Slot slot = {scalar_kind(spirv_component(type)),
                     offset + line * how.matrix.stride + place * type->width / 8};
        g_array_append_val(slots, slot);
    }
}

static void add_pointer_marks(const SpirvType *type, GArray *marks)
{
    bool is_pointer = spirv_is_address(type);
    for (uint32_t n = 0; type->kind == SPIRV_STRUCT && n < type->count; n++)
        add_pointer_marks(type->members[n], marks);
    for (uint32_t n = 0; type->kind == SPIRV_ARRAY && n < MAX(type->count, 1); n++)
        add_pointer_marks(type->element, marks);
    for (uint32_t n = 0;
         type->kind != SPIRV_STRUCT && type->kind != SPIRV_ARRAY && n < type->scalars; n++)
        g_array_append_val(marks, is_pointer);
}

/* Which scalars are buffer references, of a type that `convert` takes. */
static const bool *mark_pointers(const Reflector *reflector, const SpirvType *type)
{
    GArray *marks = g_array_new(false, false, sizeof(bool));
    add_pointer_marks(type, marks);
    return pool_own(reflector->plan->scope->pool, g_array_free(marks, false));
}

/* `stride` is that of the open array or the elements, or 0 if there is one element. */
static bool has_layout(const View *view, const GArray *slots, uint32_t stride)
{
    const Type *type = view->type;
    const Type *element = view->has_header ? type->members[type->length - 1].type->element : type;
    g_autofree Slot *own = layout_slots(type, view->rule);
    return (!stride || layout_extent(element, view->rule).stride == stride) &&
           memcmp(own, slots->data, slots->len * sizeof(Slot)) == 0;
}

static void choose_rule(View *view, bool is_uniform, const GArray *slots, uint32_t stride)
{
    const LayoutRule rules[] = {is_uniform ? LAYOUT_STD140 : LAYOUT_STD430,
                                is_uniform ? LAYOUT_STD430 : LAYOUT_STD140, LAYOUT_SCALAR};
    for (size_t n = 0; n < G_N_ELEMENTS(rules); n++) {
        view->rule = rules[n];
        if (has_layout(view, slots, stride))
            return;
    }
    view->type = NULL;
}

/* A block of one array is a buffer of its elements. Any other is a buffer of one. */
static void read_elements(const Reflector *reflector, const SpirvType *block, bool is_uniform,
                          View *view)
{
    const SpirvType *last = block->members[block->count - 1];
    bool is_open = last->kind == SPIRV_ARRAY && !last->count;
    bool is_lone = block->count == 1 && !decoration(reflector, block->id, 0, SpvDecorationOffset);
    bool is_list = is_lone && last->kind == SPIRV_ARRAY;
    const SpirvType *element = is_list ? last->element : is_lone ? last : block;
    Conversion how = {true, matrix_layout(reflector, block, 0)};
    view->count = is_list ? last->count : !is_open;
    view->has_header = is_open && !is_list;
    view->type = is_lone ? convert(reflector, element, how)
                         : convert_struct(reflector, block, "_block", how);
    if (view->type) {
        g_autoptr(GArray) slots = g_array_new(false, false, sizeof(Slot));
        add_slots(reflector, element, how, 0, slots);
        view->is_pointer = mark_pointers(reflector, element);
        uint32_t stride = decoration(reflector, last->id, NO_MEMBER, SpvDecorationArrayStride);
        choose_rule(view, is_uniform, slots, is_list || is_open ? stride : 0);
    }
    if (!view->type)
        *view = (View){.rule = LAYOUT_STD430};
}

static View read_view(const Reflector *reflector, const BufferBlock *buffer, const SpirvType *block)
{
    View view = {0};
    if (block && block->count)
        read_elements(reflector, block, buffer->is_uniform, &view);
    bool ends_with_array =
        block && block->count && block->members[block->count - 1]->kind == SPIRV_ARRAY;
    const char *names[] = {
        name_of(reflector, buffer->variable, NO_MEMBER),
        ends_with_array || (block && block->count == 1)
            ? name_of(reflector, block->id, block->count - 1)
            : NULL,
        block ? name_of(reflector, block->id, NO_MEMBER) : NULL,
    };
    for (size_t n = 0, count = 0; n < G_N_ELEMENTS(names); n++) {
        if (names[n])
            view.names[count++] = names[n];
    }
    view.is_raw = buffer->name && strstr(buffer->name, "ByteAddressBuffer");
    view.is_used = buffer->is_used;
    return view;
}

static Port *find_binding(GArray *ports, const BufferBlock *buffer)
{
    for (guint n = 0; n < ports->len; n++) {
        Port *port = &g_array_index(ports, Port, n);
        if (port->set == buffer->set && port->binding == buffer->binding)
            return port;
    }
    return ports_add(ports, (Port){PORT_BUFFER, .set = buffer->set, .binding = buffer->binding});
}

static void add_block(const Reflector *reflector, const BufferBlock *buffer, GArray *ports)
{
    const SpirvType *pointer = declarations_type_of(reflector->declarations, buffer->variable);
    const SpirvType *type = pointer ? pointer->element : NULL;
    View view = read_view(reflector, buffer, type && buffer->is_array ? type->element : type);
    Port *port = find_binding(ports, buffer);
    g_array_append_val(port->views, view);
    if (port->is_passed && !buffer->is_used)
        return;
    if (!port->is_passed) {
        port->is_array = false;
        port->array_length = 0;
    }
    port->is_passed = port->is_needed = buffer->is_used;
    port->is_uniform = buffer->is_uniform;
    port->is_array |= buffer->is_array;
    port->array_length = MAX(port->array_length, type && buffer->is_array ? type->count : 0);
    port->access |= buffer->access;
}

static void add_push_constant(const Reflector *reflector, const PushConstant *member, GArray *ports)
{
    const SpirvType *type = member->block->members[member->member];
    Conversion how = {false, matrix_layout(reflector, member->block, member->member)};
    const char *name = name_of(reflector, member->block->id, member->member);
    g_autofree char *number = g_strdup_printf("%u", member->member);
    View view = {{name ? name : g_intern_string(number), name ? g_intern_string(number) : NULL},
                 convert(reflector, type, how)};
    GArray *slots = g_array_new(false, false, sizeof(Slot));
    if (view.type) {
        add_slots(reflector, type, how, 0, slots);
        view.is_pointer = mark_pointers(reflector, type);
    }
    Port *port = ports_add(
        ports, (Port){PORT_VALUE, .is_passed = member->block_is_used, .is_needed = member->is_read,
                      .offset = member->offset, .size = MIN(member->size, INT32_MAX),
                      .slots = pool_own(reflector->plan->scope->pool, g_array_free(slots, false))});
    g_array_append_val(port->views, view);
}

static int compare_bindings(gconstpointer a, gconstpointer b)
{
    const Port *left = a;
    const Port *right = b;
    if (left->set != right->set)
        return left->set < right->set ? -1 : 1;
    return (left->binding > right->binding) - (left->binding < right->binding);
}

void spirv_reflect(OwnShader *shader, Plan *plan)
{
    const Program *program = &shader->kernel->program;
    g_autoptr(Declarations) declarations =
        declarations_read(shader->whole, program->specializations, program->specialization_count);
    g_autoptr(Interface) interface = interface_reflect(declarations);
    Reflector reflector = {shader->whole, declarations, plan};
    memcpy(shader->local, interface->local, sizeof shader->local);
    for (guint n = 0; n < interface->buffers->len; n++)
        add_block(&reflector, &g_array_index(interface->buffers, BufferBlock, n), shader->ports);
    g_array_sort(shader->ports, compare_bindings);
    bool uses_a_block = false;
    for (guint n = 0; n < interface->push_constants->len; n++)
        uses_a_block |= g_array_index(interface->push_constants, PushConstant, n).block_is_used;
    for (guint n = 0; n < interface->push_constants->len; n++) {
        const PushConstant *member = &g_array_index(interface->push_constants, PushConstant, n);
        if (member->block_is_used == uses_a_block)
            add_push_constant(&reflector, member, shader->ports);
    }
}

void spirv_find_constants(OwnShader *shader)
{
    g_autoptr(Declarations) declarations = declarations_read(shader->whole, NULL, 0);
    g_autoptr(Interface) interface = interface_reflect(declarations);
    for (guint n = 0; n < interface->constants->len; n++) {
        const SpecConstant *own = &g_array_index(interface->constants, SpecConstant, n);
        if (!own->value)
            continue;
        g_autofree char *name = own->name ? g_utf8_make_valid(own->name, -1) : NULL;
        OwnConstant constant = {g_intern_string(name), own->id, scalar_kind(own->value->type),
                                own->value->bits};
        g_array_append_val(shader->constants, constant);
    }
}
