#include "runner/load/own/shader.h"

#include "runner/load/files.h"
#include "runner/load/own/headers.h"
#include "runner/load/suite.h"
#include "shaders/glsl/compile.h"
#include "shaders/spirv/assembly.h"
#include "shaders/spirv/optimize.h"
#include "shaders/spirv/passes.h"

typedef struct {
    OwnShader *shader;
    Plan *plan;
    const ShaderRequest *request;
    GBytes *bytes;
} Reader;

static SourceLine locate_in_file(const void *context, unsigned line)
{
    const Reader *reader = context;
    return (SourceLine){reader->shader->path, reader->request->lines_before + line + 1};
}

static char *read_text(const Reader *reader, GError **error)
{
    size_t size;
    const char *bytes = g_bytes_get_data(reader->bytes, &size);
    g_autofree char *ended = g_malloc0(MIN(size, MAX_TEXT_BYTES) + 1);
    if (size)
        memcpy(ended, bytes, MIN(size, MAX_TEXT_BYTES));
    return accept_text(reader->shader->path, ended, size, error);
}

static bool choose_entry(const Reader *reader, Module *module, GError **error)
{
    const Snippet *entry = reader->request->entry;
    const char *path = reader->shader->path;
    g_autofree const char **names = module_entry_names(module);
    g_autofree char *all = g_strjoinv(", ", (char **)names);
    if (!*names)
        return snippet_fail(&reader->request->place, error, SPEC_ERROR_KERNEL,
                            "%s has no compute entry point", path);
    if (entry)
        return module_choose_entry(module, entry->text) ||
               snippet_fail(entry, error, SPEC_ERROR_KERNEL,
                            "%s has no compute entry point \"%s\"; it has: %s", path, entry->text,
                            all);
    return !names[1] || g_strv_contains(names, "main") ||
           snippet_fail(&reader->request->place, error, SPEC_ERROR_KEY,
                        "%s has several entry points, so give \"entry\": one of %s", path, all);
}

/* Takes the module. A driver gets all of it, and crosslane's own parts only what is used. */
static bool set_module(const Reader *reader, Module *taken, GError **error)
{
    g_autoptr(Module) module = taken;
    const ShaderRequest *request = reader->request;
    if (module && module->entry_point && request->passes) {
        g_autoptr(Module) plain = module;
        module = module_run_passes(plain, request->passes, locate_in_file(reader, 0), error);
    }
    if (!module || !choose_entry(reader, module, error))
        return false;
    Program *program = &reader->shader->kernel->program;
    reader->shader->whole = pass_strip_non_semantic(module);
    program->code = g_bytes_ref(reader->shader->whole->code);
    program->module = pass_isolate_entry(reader->shader->whole);
    spirv_find_constants(reader->shader);
    return true;
}

static bool refuse_compiler_keys(const Reader *reader, GError **error)
{
    const ShaderRequest *request = reader->request;
    return (!request->define_count && !*request->include_folders) ||
           snippet_fail(&request->place, error, SPEC_ERROR_KEY,
                        "%s is compiled already, so \"defines\" and \"include_dirs\" would have no "
                        "effect",
                        reader->shader->path);
}

static bool read_binary(const Reader *reader, GError **error)
{
    if (!refuse_compiler_keys(reader, error))
        return false;
    Module *module = module_read(reader->bytes, &reader->shader->kernel->layouts, error);
    if (!module && reader->request->lines_before)
        g_prefix_error(error, "%s:%u: ", reader->shader->path, locate_in_file(reader, 0).line);
    else if (!module)
        g_prefix_error(error, "%s: ", reader->shader->path);
    return set_module(reader, module, error);
}

static bool read_assembly(const Reader *reader, GError **error)
{
    g_autofree char *text = refuse_compiler_keys(reader, error) ? read_text(reader, error) : NULL;
    Assembly assembly = {text, locate_in_file(reader, 0), locate_in_file, reader,
                         reader->request->spirv_version};
    return text &&
           set_module(reader, module_assemble(&assembly, &reader->shader->kernel->layouts, error),
                      error);
}

/* The version must come first, and the defines next, as if a command line gave them. */
static Source *write_glsl(const Reader *reader, const char *text)
{
    Source *source = source_new();
    Origin origin = {locate_in_file(reader, 0)};
    g_autoptr(GRegex) regex =
        g_regex_new(OUTSIDE_COMMENTS "^[ \\t]*#[ \\t]*version[ \\t]\\K[\\w \\t]*",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *version =
        g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 0) : g_strdup("460");
    source_add(source, origin, "#version %s\n#extension GL_GOOGLE_include_directive : enable\n",
               version);
    if (reader->request->spirv_version)
        source_add(source, origin, "// For SPIR-V 1.%u\n",
                   reader->request->spirv_version >> 8 & 0xff);
    for (unsigned n = 0; n < reader->request->define_count; n++) {
        const Define *define = &reader->request->defines[n];
        source_add(source, (Origin){{g_intern_string(define->place.file), define->place.line}},
                   "#define %s %s\n", define->name, define->value);
    }
    g_autofree char *body = glsl_embeddable(text);
    for (const char *line = body, *end; (end = strchr(line, '\n')); line = end + 1) {
        source_add(source, origin, "%.*s\n", (int)(end - line), line);
        origin.place.line++;
    }
    return source;
}

static bool read_glsl(const Reader *reader, GError **error)
{
    OwnKernel *kernel = reader->shader->kernel;
    const char *path = reader->shader->path;
    g_autofree char *text = read_text(reader, error);
    if (!text)
        return false;
    g_autoptr(Source) source = write_glsl(reader, text);
    g_autofree char *installed = installed_folder("shaders/include");
    GlslRequest request = {source,
                           {path, installed, read_text_file, reader->request->include_folders},
                           .version = reader->request->spirv_version};
    g_auto(CompiledGlsl) compiled = {0};
    bool is_compiled = glsl_compile(&request, &compiled, error);
    includes_note(compiled.includes, reader->plan->includes);
    if (!is_compiled)
        return false;
    kernel->glsl = glsl_listing(source, compiled.includes);
    kernel->layouts = compiled.layouts;
    return set_module(reader,
                      reader->plan->optimize
                          ? module_optimize(compiled.module, locate_in_file(reader, 0), error)
                          : g_steal_pointer(&compiled.module),
                      error);
}

/* Defines and headers go into the text, so that no driver's reading of options comes between. */
static bool read_opencl_c(const Reader *reader, GError **error)
{
    const ShaderRequest *request = reader->request;
    g_autofree char *text = read_text(reader, error);
    Snippet whole = {reader->shader->path, locate_in_file(reader, 0).line, text};
    g_autofree char *embedded =
        text ? headers_embed(&whole, NULL, request->include_folders, reader->plan->includes, error)
             : NULL;
    if (!embedded)
        return false;
    GString *source = g_string_new(NULL);
    for (unsigned n = 0; n < request->define_count; n++)
        g_string_append_printf(source, "#define %s %s\n", request->defines[n].name,
                               request->defines[n].value);
    g_string_append_printf(source, "%s%s", source->len ? "#line 1\n" : "", embedded);
    Program *program = &reader->shader->kernel->program;
    program->language = LANGUAGE_OPENCL_C;
    program->code = g_string_free_to_bytes(source);
    program->entry = request->entry ? request->entry->text : NULL;
    return true;
}

typedef bool ReadFunction(const Reader *reader, GError **error);

static ReadFunction *find_reader(const char *path)
{
    static const struct {
        const char *extension;
        ReadFunction *read;
    } formats[] = {{".comp", read_glsl},
                   {".glsl", read_glsl},
                   {".spv", read_binary},
                   {".spvasm", read_assembly},
                   {".cl", read_opencl_c}};
    for (size_t n = 0; n < G_N_ELEMENTS(formats); n++) {
        if (has_extension(path, formats[n].extension))
            return formats[n].read;
    }
    return NULL;
}

bool own_shader_has_suffix(const char *path)
{
    return find_reader(path);
}

static bool check_defines(const ShaderRequest *request, GError **error)
{
    for (unsigned n = 0; n < request->define_count; n++) {
        const Define *define = &request->defines[n];
        if (!g_regex_match_simple("^[A-Za-z_]\\w*(\\([\\w, ]*\\))?\\z", define->name, G_REGEX_RAW,
                                  0))
            return snippet_fail(&define->place, error, SPEC_ERROR_VALUE,
                                "\"%s\" is no name for a macro", define->name);
        if (strpbrk(define->value, "\r\n") || g_str_has_suffix(define->value, "\\"))
            return snippet_fail(&define->place, error, SPEC_ERROR_VALUE,
                                "the value of %s must be one line", define->name);
    }
    return true;
}

static GBytes *read_bytes(Plan *plan, const ShaderRequest *request, GError **error)
{
    const Snippet *source = request->source;
    if (request->bytes)
        return g_bytes_ref(request->bytes);
    if (!source)
        return map_file(&request->place, request->path, plan->includes, error);
    if (!has_extension(request->path, ".spv"))
        return g_bytes_new(source->text, strlen(source->text));
    snippet_fail(source, error, SPEC_ERROR_VALUE, "a .spv is no text; give assembly, as a .spvasm");
    return NULL;
}

OwnShader *own_shader_read(Plan *plan, const ShaderRequest *request, GError **error)
{
    ReadFunction *read = find_reader(request->extension ? request->extension : request->path);
    if (!read) {
        snippet_fail(&request->place, error, SPEC_ERROR_VALUE,
                     "the name of %s must end with .comp or .glsl (GLSL), .spv or .spvasm "
                     "(SPIR-V), or .cl (OpenCL C)",
                     request->path);
        return NULL;
    }
    g_autoptr(GBytes) bytes =
        check_defines(request, error) ? read_bytes(plan, request, error) : NULL;
    if (!bytes)
        return NULL;
    g_autoptr(OwnShader) shader = g_new(OwnShader, 1);
    *shader = (OwnShader){
        plan_add_own_kernel(plan, &request->place), g_intern_string(request->path),
        .constants = g_array_new(false, false, sizeof(OwnConstant)), .ports = ports_new()};
    return read(&(Reader){shader, plan, request, bytes}, error) ? g_steal_pointer(&shader) : NULL;
}

void own_shader_free(OwnShader *shader)
{
    if (!shader)
        return;
    module_unref(shader->whole);
    g_array_unref(shader->constants);
    g_array_unref(shader->ports);
    g_free(shader);
}

bool own_shader_reflect(OwnShader *shader, Plan *plan, GError **error)
{
    if (!shader->whole)
        return opencl_c_reflect(shader, plan, error);
    spirv_reflect(shader, plan);
    const uint32_t *local = shader->local;
    return (local[0] && local[1] && local[2]) ||
           snippet_fail(&shader->kernel->place, error, SPEC_ERROR_VALUE,
                        "with these constants, the local size of %s is %u x %u x %u", shader->path,
                        local[0], local[1], local[2]);
}
