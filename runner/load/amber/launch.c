/* A pipeline as a step: its shader compiled, and its bindings held against what that asks for. */
#include <string.h>

#include "runner/load/amber/planner.h"
#include "runner/load/files.h"

/* Each word is one byte. */
static GBytes *decode_hexadecimal(const Snippet *text, GError **error)
{
    g_auto(Cursor) cursor = cursor_start(text->file, text->text, NULL);
    cursor.line = text->line;
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    while (cursor_more_lines(&cursor)) {
        const char *word = cursor_word(&cursor, "a byte");
        guint64 value = 0;
        if (!g_ascii_string_to_unsigned(word + (g_str_has_prefix(word, "0x") ? 2 : 0), 16, 0,
                                        UINT8_MAX, &value, NULL))
            cursor_fail(&cursor, SPEC_ERROR_VALUE,
                        "expected a byte in hexadecimal, and found \"%s\"", word);
        g_byte_array_append(bytes, &(uint8_t){value}, 1);
    }
    return cursor_finish(&cursor, error) ? g_byte_array_free_to_bytes(g_steal_pointer(&bytes))
                                         : NULL;
}

/* Leaves the request's bytes NULL where its file holds them as they are. */
static bool read_source(Plan *plan, const ScriptShader *shader, ShaderRequest *request,
                        GError **error)
{
    Snippet text = {request->path, 1};
    if (shader->text) {
        text = *shader->text;
        request->lines_before = text.line - 1;
    } else if (shader->kind == SOURCE_HEXADECIMAL) {
        g_autoptr(GBytes) file = map_file(shader->file, request->path, plan->includes, error);
        text.text = file ? pool_own(plan->scope->pool, read_text_file(request->path, error)) : NULL;
    } else {
        return true;
    }
    if (text.text)
        request->bytes = shader->kind == SOURCE_HEXADECIMAL
                             ? decode_hexadecimal(&text, error)
                             : g_bytes_new(text.text, strlen(text.text));
    return request->bytes;
}

/* Of COMPILE_OPTIONS, which are clspv's. Returns the options that a driver takes too. */
static char *read_options(const Pipeline *pipeline, GArray *defines, Pool *pool)
{
    GString *options = g_string_new(NULL);
    for (const char *const *at = pipeline->options; at && *at; at++) {
        if (g_str_has_prefix(*at, "-cl-") && !g_str_has_prefix(*at, "-cl-native-math"))
            g_string_append_printf(options, "%s%s", options->len ? " " : "", *at);
        if (!g_str_has_prefix(*at, "-D"))
            continue;
        const char *text = (*at)[2] || !at[1] ? *at + 2 : *++at;
        const char *sign = strchr(text, '=');
        Define define = {pool_own(pool, g_strndup(text, strcspn(text, "="))), sign ? sign + 1 : "1",
                         *pipeline->name};
        g_array_append_val(defines, define);
    }
    return g_string_free(options, !options->len);
}

/* A constant that the module lacks is left out, as Vulkan ignores it. */
static bool specialize(OwnShader *shader, const Pipeline *pipeline, Pool *pool, GError **error)
{
    const GArray *given = pipeline->specializations;
    Program *program = &shader->kernel->program;
    Specialization *kept = pool_own(pool, g_new(Specialization, given->len + 1));
    program->specializations = kept;
    for (guint n = 0; n < given->len; n++) {
        Specialization next = g_array_index(given, Specialization, n);
        for (guint k = 0; k < shader->constants->len; k++) {
            const OwnConstant *own = &g_array_index(shader->constants, OwnConstant, k);
            if (own->id != next.id)
                continue;
            if (scalar_info[own->kind].size != next.size)
                return snippet_fail(pipeline->name, error, SPEC_ERROR_VALUE,
                                    "the constant with id %u is %s, and SPECIALIZE gives 32 bits",
                                    own->id, scalar_info[own->kind].name);
            kept[program->specialization_count++] = next;
            break;
        }
    }
    return true;
}

/* clspv lets the first three constants give the size of a group, unless the kernel does. */
static void choose_local_size(OwnShader *shader, const Pipeline *pipeline)
{
    if (shader->local[0])
        return;
    shader->local[0] = shader->local[1] = shader->local[2] = 1;
    for (guint n = 0; n < pipeline->specializations->len; n++) {
        Specialization constant = g_array_index(pipeline->specializations, Specialization, n);
        if (constant.id < 3)
            shader->local[constant.id] = MAX(constant.bits, 1);
    }
}

static OwnShader *compile(Plan *plan, const Pipeline *pipeline, const Snippet *entry,
                          GError **error)
{
    static const char *const extensions[] = {[SOURCE_GLSL] = ".comp",
                                             [SOURCE_ASSEMBLY] = ".spvasm",
                                             [SOURCE_HEXADECIMAL] = ".spv",
                                             [SOURCE_BINARY] = ".spv",
                                             [SOURCE_OPENCL_C] = ".cl"};
    Pool *pool = plan->scope->pool;
    const ScriptShader *source = pipeline->shader;
    g_autoptr(GArray) defines = g_array_new(false, false, sizeof(Define));
    const char *options = source->kind == SOURCE_OPENCL_C
                              ? pool_own(pool, read_options(pipeline, defines, pool))
                              : NULL;
    Snippet usual_entry = {pipeline->name->file, pipeline->name->line, "main"};
    ShaderRequest request = {
        .place = *source->name,
        .path = source->file ? pool_own(pool, path_beside(source->file)) : source->name->file,
        .defines = (const Define *)defines->data,
        .define_count = defines->len,
        .include_folders = (const char *[]){NULL},
        .entry = entry ? entry : &usual_entry,
        .extension = extensions[source->kind],
        .spirv_version = source->spirv_version,
        .passes = pipeline->passes,
    };
    if (!read_source(plan, source, &request, error))
        return NULL;
    g_autoptr(GBytes) bytes = request.bytes;
    g_autoptr(OwnShader) shader = own_shader_read(plan, &request, error);
    if (!shader || !specialize(shader, pipeline, pool, error) ||
        !own_shader_reflect(shader, plan, error))
        return NULL;
    shader->kernel->program.options = options;
    choose_local_size(shader, pipeline);
    return g_steal_pointer(&shader);
}

static const OwnShader *find_shader(Planner *planner, const Action *action, GError **error)
{
    const Snippet *entry = action->entry ? action->entry : action->pipeline->entry;
    g_autofree char *key =
        g_strdup_printf("%p %s", (const void *)action->pipeline, entry ? entry->text : "");
    OwnShader *shader = g_hash_table_lookup(planner->shaders, key);
    if (!shader && (shader = compile(planner->plan, action->pipeline, entry, error)))
        g_hash_table_insert(planner->shaders, g_steal_pointer(&key), shader);
    return shader;
}

/* One launch, and its parameters so far. */
typedef struct {
    Planner *planner;
    const Action *action;
    const GArray *bindings;
    GArray *parameters;
    GArray *operands;
} Binder;

static void add_parameter(const Binder *binder, Parameter parameter, Operand operand)
{
    g_array_append_val(binder->parameters, parameter);
    g_array_append_val(binder->operands, operand);
}

static bool serves(const ScriptBinding *binding, const Port *port, uint32_t element)
{
    if (binding->target == TARGET_PUSH_CONSTANTS)
        return port->kind == PORT_VALUE && !port->is_argument;
    if (binding->target == TARGET_DESCRIPTOR)
        return port->kind == PORT_BUFFER && binding->set == port->set &&
               binding->binding == port->binding && binding->element == element;
    return port->is_argument && element == 0 &&
           (binding->argument ? port_find_view(port, binding->argument) != NULL
                              : binding->binding == port->binding);
}

/* The last that does, or NULL. */
static const ScriptBinding *find_binding(const Binder *binder, const Port *port, uint32_t element)
{
    for (guint n = binder->bindings->len; n-- > 0;) {
        const ScriptBinding *binding = &g_array_index(binder->bindings, ScriptBinding, n);
        if (serves(binding, port, element))
            return binding;
    }
    return NULL;
}

static bool fail_missing(const Binder *binder, const Port *port, GError **error)
{
    g_autofree char *label = port_describe(port);
    if (port->is_argument && port->kind != PORT_BUFFER)
        return backend_skip(
            error, "crosslane does not support clspv's ways to give the argument %s", label);
    return snippet_fail(&binder->action->place, error, SPEC_ERROR_KEY,
                        "the shader needs %s%s, which the script does not give",
                        port->kind == PORT_VALUE ? "the push constant "
                        : port->is_array         ? "more buffers for "
                                                 : "the buffer ",
                        label);
}

static bool bind_element(const Binder *binder, const Port *port, const ScriptBinding *binding,
                         GError **error)
{
    Planner *planner = binder->planner;
    g_autofree char *label = port_describe(port);
    if (binding->buffer < 0)
        return snippet_fail(&binding->place, error, SPEC_ERROR_VALUE, "%s needs a buffer", label);
    if (!port->is_argument && binding->is_uniform != port->is_uniform)
        return snippet_fail(&binding->place, error, SPEC_ERROR_VALUE,
                            "in the shader, %s is a %s buffer", label,
                            port->is_uniform ? "uniform" : "storage");
    Storage *storage = &planner->storages[binding->buffer];
    if (binding->offset + MAX(binding->range, 1) > storage->size)
        return snippet_fail(&binding->place, error, SPEC_ERROR_VALUE,
                            "the bound range reaches past the buffer's %zu bytes", storage->size);
    unsigned index = storage_use(planner, binding->buffer);
    Buffer *buffer = planner->plan->buffers->pdata[index];
    buffer->uniform |= port->is_uniform;
    storage->may_change |= port->is_argument || port->access & ACCESS_WRITES;
    add_parameter(
        binder,
        (Parameter){port->is_uniform ? PARAMETER_UNIFORM : PARAMETER_STORAGE,
                    port->is_argument ? port_name(port) : buffer->symbol->name, port->set,
                    port->binding, binding->element},
        (Operand){OPERAND_BUFFER, index, .range_offset = binding->offset,
                  .range_size = binding->range ? binding->range : storage->size - binding->offset});
    return true;
}

static bool bind_buffers(const Binder *binder, const Port *port, GError **error)
{
    uint32_t least = port->is_array ? MAX(port->array_length, 1) : 1;
    bool is_open = port->is_array && !port->array_length;
    for (uint32_t element = 0; element < least || is_open; element++) {
        const ScriptBinding *binding = find_binding(binder, port, element);
        if (!binding)
            return element >= least || fail_missing(binder, port, error);
        if (!bind_element(binder, port, binding, error))
            return false;
    }
    return true;
}

static bool bind_argument(const Binder *binder, const Port *port, GError **error)
{
    const ScriptBinding *binding = find_binding(binder, port, 0);
    if (!binding || binding->buffer >= 0 || port->kind == PORT_LOCAL)
        return fail_missing(binder, port, error);
    const Type *type = binding->format.plain;
    uint32_t size = scalar_info[type->scalar].size;
    uint8_t *bytes = pool_own(binder->planner->plan->scope->pool, g_malloc(size));
    format_store(&binding->format, 0, binding->value, bytes);
    add_parameter(binder,
                  (Parameter){PARAMETER_VALUE, port_name(port), .size = size, .native_size = size},
                  (Operand){OPERAND_LITERAL, .type = type, .bytes = bytes});
    return true;
}

/* Bytes that the script leaves out are zeros, but a member that is read must get some. */
static bool bind_push_constant(const Binder *binder, const Port *port, GError **error)
{
    Planner *planner = binder->planner;
    const ScriptBinding *binding = find_binding(binder, port, 0);
    const Type *type = port_choose_view(port, NULL)->type;
    size_t given = binding ? planner->storages[binding->buffer].size : planner->push_constant_size;
    if (port->is_needed && port->offset >= given)
        return fail_missing(binder, port, error);
    if (!type || port->size > MAX_PUSH_CONSTANT_BYTES)
        return backend_skip(error,
                            "crosslane does not support the type of the push constant at byte %u",
                            port->offset);
    if (binding && planner->storages[binding->buffer].may_change)
        return backend_skip(
            error, "crosslane does not support push constants from a buffer that has been written");
    g_autofree Slot *slots = layout_slots(type, LAYOUT_STD430);
    uint8_t *bytes = planner_allocate(planner, &binder->action->place,
                                      layout_extent(type, LAYOUT_STD430).size, error);
    for (uint32_t n = 0; bytes && n < type->scalar_count; n++) {
        size_t from = (size_t)port->offset + port->slots[n].offset;
        for (size_t k = 0; k < scalar_info[slots[n].kind].size && from + k < given; k++)
            bytes[slots[n].offset + k] =
                binding ? storage_initial_byte(planner, binding->buffer, from + k)
                        : planner->push_constants[from + k];
    }
    add_parameter(binder,
                  (Parameter){PARAMETER_VALUE, port_name(port), .offset = port->offset,
                              .size = port->size,
                              .native_size = layout_extent(type, LAYOUT_OPENCL).size},
                  (Operand){OPERAND_LITERAL, .slots = port->slots, .type = type, .bytes = bytes});
    return bytes;
}

static bool bind_ports(Planner *planner, const Action *action, const GArray *ports,
                       OwnKernel *kernel, GError **error)
{
    g_autoptr(GArray) parameters = g_array_new(false, false, sizeof(Parameter));
    g_autoptr(GArray) operands = g_array_new(false, false, sizeof(Operand));
    Binder binder = {planner, action, action->pipeline->bindings, parameters, operands};
    for (guint n = 0; n < ports->len; n++) {
        const Port *port = &g_array_index(ports, Port, n);
        bool (*bind)(const Binder *, const Port *, GError **) =
            port->kind == PORT_BUFFER ? bind_buffers
            : port->is_argument       ? bind_argument
                                      : bind_push_constant;
        if (port->is_passed && !bind(&binder, port, error))
            return false;
    }
    Pool *pool = planner->plan->scope->pool;
    kernel->operands = pool_own(pool, g_array_steal(operands, NULL));
    kernel->program.parameters =
        pool_own(pool, g_array_steal(parameters, &kernel->program.parameter_count));
    return true;
}

static bool set_subgroups(const Planner *planner, const Pipeline *pipeline, Program *program,
                          GError **error)
{
    uint64_t sizes = planner->facts->device->limits[LIMIT_REQUIRED_SUBGROUP_SIZES];
    program->full_subgroups = pipeline->full_subgroups;
    program->varying_subgroups = pipeline->varying_subgroups;
    program->subgroup_size = pipeline->subgroup_size;
    if (pipeline->subgroup_size < SUBGROUP_SIZE_GREATEST)
        return true;
    if (!sizes)
        return backend_skip(error, "a subgroup size cannot be required; the device offers none");
    program->subgroup_size = pipeline->subgroup_size == SUBGROUP_SIZE_LEAST
                                 ? sizes & -sizes
                                 : (uint64_t)1 << (g_bit_storage(sizes) - 1);
    return true;
}

bool launch_add_step(Planner *planner, const Action *action, GError **error)
{
    const OwnShader *shader = find_shader(planner, action, error);
    if (!shader)
        return false;
    const OwnKernel *model = shader->kernel;
    OwnKernel *kernel = plan_add_own_kernel(planner->plan, &model->place);
    *kernel = *model;
    kernel->glsl = g_strdup(model->glsl);
    g_bytes_ref(kernel->program.code);
    if (kernel->program.module)
        module_ref(kernel->program.module);
    Step step = {.own = kernel, .build_options = kernel->program.options};
    double invocations = 1;
    for (int axis = 0; axis < 3; axis++) {
        step.grid.local[axis] = shader->local[axis];
        step.grid.groups[axis] = action->groups[axis];
        invocations *= (double)shader->local[axis] * MAX(action->groups[axis], 1);
    }
    if (invocations > UINT32_MAX)
        return backend_skip(error, "crosslane does not support 2^32 invocations or more");
    g_array_append_val(planner->plan->steps, step);
    return set_subgroups(planner, action->pipeline, &kernel->program, error) &&
           bind_ports(planner, action, shader->ports, kernel, error);
}

typedef struct {
    const Operand *first;
    bool differs;
} Ranges;

static GPtrArray *buffer_operands(const Plan *plan)
{
    GPtrArray *operands = g_ptr_array_new();
    for (guint n = 0; n < plan->steps->len; n++) {
        const OwnKernel *kernel = g_array_index(plan->steps, Step, n).own;
        for (size_t k = 0; k < kernel->program.parameter_count; k++) {
            if (kernel->operands[k].kind == OPERAND_BUFFER)
                g_ptr_array_add(operands, (Operand *)&kernel->operands[k]);
        }
    }
    return operands;
}

void launch_settle_ranges(Plan *plan)
{
    g_autoptr(GPtrArray) operands = buffer_operands(plan);
    g_autofree Ranges *all = g_new0(Ranges, plan->buffers->len);
    for (guint n = 0; n < operands->len; n++) {
        const Operand *operand = operands->pdata[n];
        uint32_t stride = ((const Buffer *)plan->buffers->pdata[operand->index])->stride;
        Ranges *ranges = &all[operand->index];
        ranges->first = ranges->first ? ranges->first : operand;
        ranges->differs |= operand->range_offset != ranges->first->range_offset ||
                           operand->range_size != ranges->first->range_size ||
                           operand->range_offset % stride || operand->range_size % stride;
    }
    for (guint n = 0; n < operands->len; n++) {
        Operand *operand = operands->pdata[n];
        Buffer *buffer = plan->buffers->pdata[operand->index];
        if (all[operand->index].differs)
            continue;
        buffer->range_first = operand->range_offset / buffer->stride;
        buffer->range_count = operand->range_size / buffer->stride;
        buffer->has_range = buffer->range_count != buffer->symbol->count;
        operand->range_offset = operand->range_size = 0;
    }
}
