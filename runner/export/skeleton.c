#include "runner/export/skeleton.h"

#include "runner/execute/execute.h"
#include "runner/load/own/address.h"
#include "runner/load/yaml/declare.h"
#include "shaders/spirv/requirements.h"

enum {
    LOCAL_SIZE = 32,   /* for a shader that leaves it open */
    LEAST_COUNT = 1024 /* of an open array */
};

typedef struct {
    const ShaderRequest *request;
    const OwnShader *shader;
    Scope *scope;
    const char *refusal; /* why the reference cannot give the expected values yet, or NULL */
    AddressForm address;
    GString *text;
    unsigned *seeds;      /* how many are used */
    GPtrArray *addressed; /* the names of the buffers that it reaches by address */
} Writer;

static void append_text(GString *text, const char *value)
{
    if (g_regex_match_simple("^[\\w/][\\w/.-]*\\z", value, G_REGEX_RAW, 0)) {
        g_string_append(text, value);
        return;
    }
    g_string_append_c(text, '"');
    for (const char *at = value; *at; at++) {
        if (g_ascii_iscntrl(*at) || *at == '"' || *at == '\\')
            g_string_append_printf(text, "\\x%02x", *at);
        else
            g_string_append_len(text, *at == '$' ? "$$" : at, *at == '$' ? 2 : 1);
    }
    g_string_append_c(text, '"');
}

static void add_request(const Writer *writer)
{
    const ShaderRequest *request = writer->request;
    GString *text = writer->text;
    g_string_append(text, "# Paths may also start at the folder of this file.\nshader: ");
    append_text(text, request->path);
    if (request->entry)
        append_text(g_string_append(text, "\nentry: "), request->entry->text);
    for (unsigned n = 0; n < request->define_count; n++) {
        append_text(g_string_append(text, n ? "\n  " : "\ndefines:\n  "), request->defines[n].name);
        append_text(g_string_append(text, ": "), request->defines[n].value);
    }
    for (unsigned n = 0; request->include_folders[n]; n++)
        append_text(g_string_append(text, n ? "\n  - " : "\ninclude_dirs:\n  - "),
                    request->include_folders[n]);
    g_string_append_c(text, '\n');
}

static void add_launch(const Writer *writer)
{
    const uint32_t *local = writer->shader->local;
    g_string_append(writer->text, "# Fill in: the size of the launch.");
    if (local[0])
        g_string_append_printf(writer->text, " A group is %u x %u x %u.\n", local[0], local[1],
                               local[2]);
    else
        g_string_append_printf(writer->text, "\nlocal: %d\n", LOCAL_SIZE);
    g_string_append(writer->text, "groups: 1\n");
}

/* One id may stand twice, as a local size and under a name. */
static bool is_repeat(const GArray *constants, const OwnConstant *constant)
{
    for (guint n = 0; n < constants->len; n++) {
        const OwnConstant *other = &g_array_index(constants, OwnConstant, n);
        if (other != constant && other->id == constant->id &&
            (!other->name == !constant->name ? other < constant : other->name != NULL))
            return true;
    }
    return false;
}

static void add_constants(const Writer *writer)
{
    const GArray *constants = writer->shader->constants;
    GString *text = writer->text;
    if (constants->len)
        g_string_append(text, "# Specialisation constants, with their defaults.\nconstants:\n");
    for (guint n = 0; n < constants->len; n++) {
        const OwnConstant *constant = &g_array_index(constants, OwnConstant, n);
        if (is_repeat(constants, constant))
            continue;
        g_autofree char *id = g_strdup_printf("%u", constant->id);
        append_text(g_string_append(text, "  "), constant->name ? constant->name : id);
        scalar_append(g_string_append(text, ": "), constant->kind,
                      scalar_wrap(constant->kind, constant->default_bits), false);
        g_string_append_printf(text, "  # %s, id %s\n", scalar_info[constant->kind].name, id);
    }
}

/* Each has a seed of its own, so that mixing two inputs up shows. Integers are small, as indexes.
 */
static void append_random(const Writer *writer, const Type *type, uint32_t repeats)
{
    g_autoptr(GString) seed = g_string_new(NULL);
    g_string_printf(seed, "%u", ++*writer->seeds);
    if (repeats > 1)
        g_string_append_printf(seed, ", i * %uu + j", repeats);
    const char *name = type->name;
    GString *text = writer->text;
    if (type == type_scalar(SCALAR_UINT32))
        g_string_append_printf(text, "\"random(%s) %% 8u + 1u\"", seed->str);
    else if (!scalar_info[type->scalar].is_float)
        g_string_append_printf(text, "\"%s(random(%s) %% 8u + 1u)\"", name, seed->str);
    else if (type == type_scalar(SCALAR_FLOAT32))
        g_string_append_printf(text, "\"uniform(%s, 0.5, 2.0)\"", seed->str);
    else if (type->kind == TYPE_MATRIX)
        g_string_append_printf(text, "\"%s(uniform(%s, 0.5, 2.0))\"", name, seed->str);
    else
        g_string_append_printf(text, "\"uniform(%s, %s(0.5), %s(2))\"", seed->str, name, name);
}

/* A part of what a port holds. */
typedef struct {
    const Port *port;
    const Type *type;
    uint32_t first_scalar;
} Piece;

static Piece piece_part(Piece whole, uint32_t index)
{
    return (Piece){whole.port, type_part(whole.type, index),
                   whole.first_scalar + type_part_start(whole.type, index)};
}

/* Whether a port other than `except`, which may be NULL, has the name. */
static bool is_port_name(const Writer *writer, const char *name, const Port *except)
{
    const GArray *ports = writer->shader->ports;
    for (guint n = 0; n < ports->len; n++) {
        const Port *port = &g_array_index(ports, Port, n);
        if (port != except && port_find_view(port, name))
            return true;
    }
    return false;
}

/* Adds a buffer, by a name that binds it to none of the shader's. */
static const char *name_addressed(const Writer *writer)
{
    GString *name = g_string_new(NULL);
    g_string_printf(name, "addressed%u", writer->addressed->len);
    while (is_port_name(writer, name->str, NULL))
        g_string_append_c(name, '_');
    g_ptr_array_add(writer->addressed, name->str);
    return g_string_free(name, false);
}

/* Gives it a buffer of its own, or is false if it is no address. */
static bool append_address(const Writer *writer, Piece piece)
{
    const bool *is_pointer = port_choose_view(piece.port, NULL)->is_pointer;
    bool is_known = piece.type->kind == TYPE_SCALAR && is_pointer && is_pointer[piece.first_scalar];
    if (!is_known && (piece.type != writer->address.guessed_type ||
                      piece.port->kind != writer->address.guessed_kind))
        return false;
    const char *name = name_addressed(writer);
    g_string_append_printf(writer->text,
                           piece.type->kind == TYPE_VECTOR ? "unpack32(address.%s)" : "address.%s",
                           name);
    return true;
}

/* `repeats` counts the elements of the arrays around it. A struct's members get a line each. */
static void append_contents(const Writer *writer, Piece piece, uint32_t repeats, int indent)
{
    const Type *type = piece.type;
    if (type->kind == TYPE_ARRAY) {
        append_contents(writer, piece_part(piece, 0), repeats * type->length, indent);
    } else if (type->kind == TYPE_STRUCT) {
        for (uint32_t n = 0; n < type->length; n++) {
            g_string_append_printf(writer->text, "\n%*s%s:", indent, "", type->members[n].name);
            append_contents(writer, piece_part(piece, n), repeats, indent + 2);
        }
    } else {
        g_string_append_c(writer->text, ' ');
        if (!append_address(writer, piece))
            append_random(writer, type, repeats);
    }
}

/* Every number is 1. */
static void append_value(const Writer *writer, Piece piece)
{
    GString *text = writer->text;
    const Type *type = piece.type;
    if (append_address(writer, piece))
        return;
    if (type->kind == TYPE_SCALAR) {
        g_string_append(text, scalar_info[type->scalar].is_float ? "1.0" : "1");
        return;
    }
    bool is_struct = type->kind == TYPE_STRUCT;
    g_string_append_c(text, is_struct ? '{' : '[');
    for (uint32_t n = 0; n < type->length; n++) {
        g_string_append_printf(text, "%s%s%s", n ? ", " : "",
                               is_struct ? type->members[n].name : "", is_struct ? ": " : "");
        append_value(writer, piece_part(piece, n));
    }
    g_string_append_c(text, is_struct ? '}' : ']');
}

static void add_addressed(const Writer *writer)
{
    if (writer->address.guessed_type)
        g_string_append_printf(
            writer->text, "  # Check this guess: each %s in %s above is taken for an address.\n",
            writer->address.guessed_type->name,
            writer->address.guessed_kind == PORT_VALUE ? "a value" : "a buffer");
    for (unsigned n = 0; n < writer->addressed->len; n++)
        g_string_append_printf(writer->text,
                               "  %s:  # Fill in: its type, count and contents.\n"
                               "    type: float\n    count: 1024\n    addressed: true\n"
                               "    init: i\n    %s: true\n",
                               (const char *)writer->addressed->pdata[n],
                               writer->refusal ? "compare" : "reference");
}

static void add_values(const Writer *writer)
{
    const GArray *ports = writer->shader->ports;
    const char *heading = "# Fill in: the values that the shader reads.\nvalues:\n";
    for (guint n = 0; n < ports->len; n++) {
        const Port *port = &g_array_index(ports, Port, n);
        if (port->kind != PORT_VALUE || !port->is_needed)
            continue;
        const Type *type = port_choose_view(port, NULL)->type;
        g_string_append_printf(writer->text, "%s  ", heading);
        heading = "";
        append_text(writer->text, port_name(port));
        g_string_append(writer->text, type ? ": " : ": {type: uint, value: 1}");
        if (type)
            append_value(writer, (Piece){port, type});
        g_string_append_printf(writer->text, "  # %s\n", type ? type->name : "give its true type");
    }
}

/* The port's own name if a spec may use that, and no other port or value has it. */
static const char *usable_name(const Writer *writer, const Port *port)
{
    const char *name = port_name(port);
    return name && !port->is_array && !is_port_name(writer, name, port) &&
                   declare_check_name(writer->scope, &(Node){NODE_TEXT, {.text = name}}, NULL)
               ? name
               : NULL;
}

static bool takes_addresses(AddressForm form)
{
    return form.has_pointers || form.guessed_type;
}

static void add_buffer(const Writer *writer, const Port *port, uint32_t element, bool is_checked)
{
    GString *text = writer->text;
    const View *view = port_choose_view(port, NULL);
    const char *name = usable_name(writer, port);
    const Type *type = view->type ? view->type : type_scalar(SCALAR_UINT32);
    const uint32_t *local = writer->shader->local;
    if (name)
        g_string_append_printf(text, "  %s:", name);
    else
        g_string_append_printf(text, "  buffer_%u_%u_%u:", port->set, port->binding, element);
    g_autofree char *description = view_describe(view);
    g_string_append_printf(text, "  # %s%s\n", description,
                           port->kind == PORT_LOCAL ? ", local memory" : "");
    if (!name && port->set)
        g_string_append_printf(text, "    set: %u\n", port->set);
    if (!name)
        g_string_append_printf(text, "    binding: %u\n", port->binding);
    if (!view->type)
        g_string_append(text, "    type: uint\n");
    if (port->kind == PORT_LOCAL)
        g_string_append_printf(text, "    count: %u\n",
                               local[0] ? local[0] * local[1] * local[2] : LOCAL_SIZE);
    else if (!view->count)
        g_string_append_printf(text, "    count: %d\n", LEAST_COUNT);
    if (port->kind == PORT_BUFFER && port->access & ACCESS_READS) {
        g_string_append(text, "    init:");
        append_contents(writer, (Piece){port, type}, 1, 6);
        g_string_append_c(text, '\n');
    }
    if (is_checked && view_has_pointers(view) && takes_addresses(writer->address))
        g_string_append(text, "    gets_addresses: true\n");
    if (is_checked)
        g_string_append(text, writer->refusal ? "    compare: true\n" : "    reference: true\n");
    else if (!(port->access & ACCESS_READS) && view->count)
        g_string_append_printf(text, "    count: %u\n", view->count);
}

static bool is_written(const Port *port)
{
    return port->kind == PORT_BUFFER && port->is_needed && port->access & ACCESS_WRITES;
}

static void add_buffers(const Writer *writer)
{
    const GArray *ports = writer->shader->ports;
    g_string_append(
        writer->text,
        "# Fill in: each buffer's count, and its contents as \"init\" or \"init_file\".\n"
        "# An output is checked by \"reference\", \"compare\", \"expect\" or "
        "\"expect_file\".\n");
    if (writer->refusal)
        g_string_append_printf(
            writer->text, "# Devices are compared for now, since the reference says:\n#   %.*s\n",
            (int)strcspn(writer->refusal, "\r\n"), writer->refusal);
    g_string_append(writer->text, "buffers:\n");
    for (guint n = 0; n < ports->len; n++) {
        const Port *port = &g_array_index(ports, Port, n);
        uint32_t count = port->kind == PORT_VALUE ? 0 : MAX(port->array_length, 1);
        for (uint32_t element = 0; port->is_needed && element < MIN(count, MAX_ENTRIES_OF_A_KIND);
             element++)
            add_buffer(writer, port, element, is_written(port));
    }
}

static char *write_spec(Writer writer)
{
    writer.text = g_string_new(NULL);
    writer.seeds = &(unsigned){0};
    g_autoptr(GPtrArray) addressed = g_ptr_array_new_with_free_func(g_free);
    writer.addressed = addressed;
    add_request(&writer);
    add_launch(&writer);
    add_constants(&writer);
    add_values(&writer);
    add_buffers(&writer);
    add_addressed(&writer);
    return g_string_free(writer.text, false);
}

/* What `check` would say against the text, or NULL. A skip on every backend counts too. */
static char *find_objection(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Spec) spec = spec_load_text("spec.yaml", "spec", text, &error);
    if (!spec || !case_check(spec->cases->pdata[0], notes, &error))
        return g_strdup(error->message);
    for (guint n = 0; n < notes->len; n++) {
        if (strstr(notes->pdata[n], "reference"))
            return g_strdup(notes->pdata[n]);
    }
    return NULL;
}

/*
 * Gives each id the default that the spec will state. GLSL has a second one, of 1, for the id of a
 * local size, and a shader is written for the named one.
 */
static void specialize(const OwnShader *shader, Plan *plan)
{
    const GArray *constants = shader->constants;
    Program *program = &shader->kernel->program;
    Specialization *all = pool_own(plan->scope->pool, g_new(Specialization, constants->len + 1));
    program->specializations = all;
    for (guint n = 0; n < constants->len; n++) {
        const OwnConstant *constant = &g_array_index(constants, OwnConstant, n);
        if (!is_repeat(constants, constant))
            all[program->specialization_count++] = (Specialization){
                constant->id, scalar_info[constant->kind].size, constant->default_bits};
    }
}

static bool check_runnable(const Writer *writer, GError **error)
{
    const OwnShader *shader = writer->shader;
    const ShaderRequest *request = writer->request;
    const Program *program = &shader->kernel->program;
    if (program->module) {
        g_autoptr(Declarations) declarations = declarations_read(
            program->module, program->specializations, program->specialization_count);
        g_autofree char *unsupported = requirements_read(declarations).unsupported;
        if (unsupported)
            return snippet_fail(&request->place, error, SPEC_ERROR_KERNEL,
                                "%s uses %s, which crosslane does not support", request->path,
                                unsupported);
    }
    for (guint n = 0; n < shader->ports->len; n++) {
        if (is_written(&g_array_index(shader->ports, Port, n)))
            return true;
    }
    if (takes_addresses(writer->address))
        return true;
    bool may_use_addresses =
        program->module &&
        module_has_capability(program->module, SpvCapabilityPhysicalStorageBufferAddresses);
    return snippet_fail(
        &request->place, error, SPEC_ERROR_VACUOUS, "%s writes to no %s", request->path,
        may_use_addresses ? "bound buffer, and crosslane cannot tell where it takes an address"
                          : "buffer, so there is nothing to check");
}

static bool is_accepted(Writer writer)
{
    g_autofree char *text = write_spec(writer);
    g_autofree char *objection = find_objection(text);
    return !objection;
}

/* A shader that reads references may make pointers from those alone, so a guess has to help. */
static void drop_idle_guess(Writer *writer)
{
    Writer plain = *writer;
    plain.address.guessed_type = NULL;
    if (writer->address.has_pointers && writer->address.guessed_type &&
        (is_accepted(plain) || !is_accepted(*writer)))
        *writer = plain;
}

char *skeleton_write(const ShaderRequest *request, GError **error)
{
    g_autoptr(Plan) plan = plan_new(&request->place);
    g_autoptr(OwnShader) shader = own_shader_read(plan, request, error);
    if (!shader)
        return NULL;
    specialize(shader, plan);
    if (!own_shader_reflect(shader, plan, error))
        return NULL;
    Writer writer = {request, shader, plan->scope, shader->whole ? NULL : "it runs no OpenCL C",
                     address_form_find(shader)};
    if (!check_runnable(&writer, error))
        return NULL;
    drop_idle_guess(&writer);
    g_autofree char *text = write_spec(writer);
    g_autofree char *objection = find_objection(text);
    if (!objection)
        return g_steal_pointer(&text);
    writer.refusal = objection;
    return write_spec(writer);
}
