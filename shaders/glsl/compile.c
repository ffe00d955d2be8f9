#include "shaders/glsl/compile.h"

#include <glslang/build_info.h>
#include <stdlib.h>

#include "shaders/common/stage.h"
#include "shaders/glsl/cache.h"
#include "shaders/glsl/glslang.h"
#include "shaders/glsl/workarounds.h"
#include "shaders/spirv/assembly.h"
#include "shaders/spirv/passes.h"

void compiled_glsl_clear(CompiledGlsl *compiled)
{
    module_unref(compiled->module);
    includes_free(compiled->includes);
    *compiled = (CompiledGlsl){0};
}

static void start_afresh(const GlslRequest *request, CompiledGlsl *compiled)
{
    compiled_glsl_clear(compiled);
    compiled->includes = includes_new(&request->include_rules, request->source->text->str);
}

/* A kernel's own #line can name any file. */
static Origin locate(const Source *source, const Includes *includes, uint64_t file, unsigned line)
{
    if (file == 0 || file > includes->files->len)
        return source_origin(source, line);
    return (Origin){{includes_file(includes, file)->path, line}};
}

/* An extension that glslang does not know yet, and that the kernel asks for; or NULL. */
static const NewerExtension *find_unknown_extension(const char *log)
{
    const NewerExtension *newer = NULL;
    for (const char *at = log; !newer && (at = strstr(at, "extension not supported: ")); at++)
        newer = newer_extension_find(at, strcspn(at, "\n"));
    return newer;
}

/* Reports the log's first error, which reads "ERROR: FILE:LINE: cause" unless it is the linker's.
 */
static void fail_from_log(const Source *source, const Includes *includes, const char *log,
                          GError **error)
{
    const char *first = strstr(log, "ERROR: ");
    char *start = (char *)(first ? first + strlen("ERROR: ") : log);
    Origin origin = source_origin(source, 1);
    if (g_ascii_isdigit(*start)) {
        uint64_t file = strtoull(start, &start, 10);
        origin = locate(source, includes, file, strtoul(start + (*start == ':'), &start, 10));
        start += strspn(start, ": ");
    }
    g_autofree char *cause = g_strchomp(g_strndup(start, strcspn(start, "\n")));
    const char *shown = g_str_has_prefix(cause, "'' :") ? g_strchug(cause + 4) : cause;
    const NewerExtension *newer = find_unknown_extension(log);
    if (includes->error && includes->error->domain != SHADER_ERROR)
        g_propagate_error(error, g_error_copy(includes->error));
    else if (includes->error)
        shader_fail(error, includes->error->code, origin.place, "%s", includes->error->message);
    else if (newer)
        shader_fail(error, SHADER_ERROR_TOO_NEW, (SourceLine){0},
                    "%s needs glslang %s, and this crosslane was built with %d.%d", newer->glsl,
                    newer->glslang, GLSLANG_VERSION_MAJOR, GLSLANG_VERSION_MINOR);
    else if (origin.name)
        shader_fail(error, SHADER_ERROR_INVALID, origin.place,
                    "GLSL cannot declare \"%s\" (%s); if the word is reserved, choose another name",
                    origin.name, shown);
    else if (strstr(shown, "Missing entry point"))
        shader_fail(error, SHADER_ERROR_INVALID, origin.place, "the kernel has no void main()");
    else
        shader_fail(error, SHADER_ERROR_INVALID, origin.place, "the kernel does not compile: %s",
                    shown);
}

static const char *read_include(void *context, const char *name, unsigned parent, unsigned *number)
{
    Includes *includes = context;
    *number = includes_add(includes, name, MIN(parent, includes->files->len));
    return *number ? includes_file(includes, *number)->text : NULL;
}

static Module *run_glslang(const Source *source, Includes *includes, uint32_t version,
                           GError **error)
{
    IN_STAGE(STAGE_GLSLANG);
    g_autofree char *log = NULL;
    GlslangInput input = {source->text->str, version, read_include, includes};
    g_autoptr(GBytes) code = includes->error ? NULL : glslang_compile(&input, &log);
    Module *module = code ? module_parse(code, NULL) : NULL;
    if (!module)
        fail_from_log(source, includes, log ? log : "glslang made a module that cannot be read",
                      error);
    return module;
}

static bool compile_as(const GlslRequest *request, uint32_t version, CompiledGlsl *compiled,
                       GError **error)
{
    SourceLine place = source_origin(request->source, 1).place;
    start_afresh(request, compiled);
    g_autoptr(Module) module = run_glslang(request->source, compiled->includes, version, error);
    if (!module || (!request->version && glslang_overstates_requirements(module)) ||
        !glslang_check(module, place, error))
        return false;
    Editor *editor = editor_new(module);
    glslang_correct(editor, module);
    if (request->rewrite)
        request->rewrite(editor, module, request->context);
    compiled->module = editor_finish(editor);
    if (!compiled->module)
        return shader_fail(error, SHADER_ERROR_LIMIT, place, "the kernel is too large for SPIR-V");
    if (module_validate(compiled->module, &compiled->layouts, error))
        return true;
    g_prefix_error(error, "%s:%u: what glslang" TOOL_FAULT, place.file, place.line);
    return false;
}

static bool compile_lowest(const GlslRequest *request, CompiledGlsl *compiled, GError **error)
{
    if (request->version)
        return compile_as(request, request->version, compiled, error);
    return (!request->needs_subgroups && compile_as(request, SPIRV_VERSION(0), compiled, NULL)) ||
           compile_as(request, SPIRV_VERSION(3), compiled, NULL) ||
           compile_as(request, SPIRV_VERSION(5), compiled, error);
}

/* Drivers get no lines, so that their caches serve a kernel wherever it stands. */
static void move_lines(const Source *source, CompiledGlsl *compiled)
{
    g_autoptr(Module) numbered = compiled->module;
    Module *module = compiled->module = pass_strip_lines(numbered);
    for (unsigned n = 0; n < module->count; n++) {
        SourceLine *line = &module->instructions[n].source;
        uint64_t file = line->file ? strtoull(line->file, NULL, 10) : 0;
        *line = locate(source, compiled->includes, file, line->line).place;
    }
}

bool glsl_compile(const GlslRequest *request, CompiledGlsl *compiled, GError **error)
{
    const char *text = request->source->text->str;
    start_afresh(request, compiled);
    compiled->module = glsl_cache_find(text, compiled->includes, &compiled->layouts);
    if (!compiled->module) {
        if (!compile_lowest(request, compiled, error))
            return false;
        glsl_cache_add(text, compiled->includes, compiled->module, compiled->layouts);
    }
    move_lines(request->source, compiled);
    return true;
}

char *glsl_listing(const Source *source, const Includes *includes)
{
    GString *glsl = g_string_new(source->text->str);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (unsigned number = 1; number <= includes->files->len; number++) {
        const Include *file = includes_file(includes, number);
        if (!g_hash_table_add(seen, (char *)file->path))
            continue;
        g_autofree char *name = g_strescape(file->name, NULL);
        g_string_append_printf(glsl, "\n// The included file \"%s\":\n%s", name, file->text);
    }
    return g_string_free(glsl, false);
}
