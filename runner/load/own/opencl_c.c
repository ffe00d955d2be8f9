/*
 * The arguments of an OpenCL C kernel, read from its text, since a spec is checked without a
 * driver. The backend holds them against what the driver's compiler saw.
 */
#include "runner/load/files.h"
#include "runner/load/own/shader.h"
#include "shaders/common/stage.h"
#include "shaders/glsl/glslang.h"

#define PARENTHESES "(\\((?:[^()]++|(?1))*+\\))"

static const char predefined[] = "#define __OPENCL_VERSION__ 120\n"
                                 "#define __OPENCL_C_VERSION__ 120\n"
                                 "#define CL_VERSION_1_2 120\n"
                                 "#define CL_VERSION_2_0 200\n"
                                 "#define cl_khr_fp16 1\n"
                                 "#define cl_khr_fp64 1\n";

static char *replace(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    char *result = g_regex_replace_literal(regex, text, -1, 0, replacement, 0, NULL);
    return result ? result : g_strdup("");
}

/* The pattern's first group, or NULL. */
static char *capture(const char *text, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

/* glslang's preprocessor is C's, once comments, literals and the directives of C alone are out. */
static char *preprocess(GBytes *code)
{
    IN_STAGE(STAGE_GLSLANG);
    size_t size;
    const char *bytes = g_bytes_get_data(code, &size);
    g_autofree char *text = g_strdup_printf("%s%.*s\n", predefined, (int)size, size ? bytes : "");
    g_autofree char *joined = replace(text, "\\\\\\r?\\n", "");
    g_autofree char *plain = replace(joined,
                                     "/\\*[^*]*+\\*++(?:[^/][^*]*+\\*++)*+/|//.*+|"
                                     "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\\n]|\\\\.)++'",
                                     " ");
    g_autofree char *known =
        replace(plain,
                "^[ \\t]*+#[ "
                "\\t]*+(?:pragma|include|line|error|warning|define\\s+\\w+\\([^)]*\\.\\.\\.).*+",
                "");
    return glslang_preprocess(known);
}

static const Type *builtin_type(TypeTable *types, const char *name)
{
    static const char *const scalars[SCALAR_COUNT] = {
        [SCALAR_INT8] = "char",     [SCALAR_UINT8] = "uchar",   [SCALAR_INT16] = "short",
        [SCALAR_UINT16] = "ushort", [SCALAR_INT32] = "int",     [SCALAR_UINT32] = "uint",
        [SCALAR_INT64] = "long",    [SCALAR_UINT64] = "ulong",  [SCALAR_FLOAT16] = "half",
        [SCALAR_FLOAT32] = "float", [SCALAR_FLOAT64] = "double"};
    for (ScalarKind kind = SCALAR_INT8; kind < SCALAR_COUNT; kind++) {
        if (!g_str_has_prefix(name, scalars[kind]))
            continue;
        const char *width = name + strlen(scalars[kind]);
        if (g_strv_contains((const char *[]){"", "2", "3", "4", NULL}, width))
            return type_vector(kind, *width ? *width - '0' : 1);
        if (g_str_equal(width, "8") || g_str_equal(width, "16"))
            return type_table_array(types, type_scalar(kind), *width == '8' ? 8 : 16);
    }
    return NULL;
}

/* "unsigned long int" is "ulong", and qualifiers go. */
static char *type_word(const char *words)
{
    g_autofree char *bare =
        replace(words,
                "\\b(?:__)?(?:global|local|constant|private|const|volatile|restrict|signed|struct|"
                "read_only|write_only|read_write)(?:__)?\\b|[*]|(?<=short|long)\\s+int\\b",
                "");
    g_autofree char *joined = replace(bare, "\\bunsigned\\s+(?=\\w)", "u");
    return replace(g_strstrip(joined), "^unsigned$", "uint");
}

/* NULL for a struct that the spec does not declare, and the like. */
static const Type *find_type(TypeTable *types, const char *source, const char *words)
{
    g_autofree char *name = type_word(words);
    for (unsigned depth = 0; depth < MAX_NESTING; depth++) {
        const Type *type = builtin_type(types, name);
        if (type)
            return type;
        g_autofree char *escaped = g_regex_escape_string(name, -1);
        g_autofree char *pattern = g_strdup_printf("\\btypedef\\s([\\w\\s]+)\\s%s\\s*;", escaped);
        g_autofree char *meant = capture(source, pattern);
        if (!meant)
            break;
        g_free(name);
        name = type_word(meant);
    }
    const Type *declared = type_table_find(types, name);
    return declared && declared->kind == TYPE_STRUCT ? declared : NULL;
}

static bool has_word(const char *text, const char *pattern)
{
    g_autofree char *whole = g_strdup_printf("\\b(?:__)?(?:%s)\\b", pattern);
    return g_regex_match_simple(whole, text, G_REGEX_RAW, 0);
}

static bool add_argument(OwnShader *shader, Plan *plan, const char *source, const char *text,
                         GError **error)
{
    g_autofree char *words = capture(text, "^(.*[\\s*])\\w+\\s*(?:\\[.*)?$");
    g_autofree char *name = capture(text, "(\\w+)\\s*(?:\\[.*)?$");
    if (!words)
        return snippet_fail(&shader->kernel->place, error, SPEC_ERROR_KERNEL,
                            "crosslane cannot read the argument \"%s\" in %s", text, shader->path);
    if (has_word(words, "image\\w+_t|sampler_t|pipe|queue_t"))
        return backend_skip(error, "crosslane does not support the argument \"%s\"", text);
    bool is_pointer = strpbrk(text, "*[");
    PortKind kind = !is_pointer ? PORT_VALUE : has_word(words, "local") ? PORT_LOCAL : PORT_BUFFER;
    /* A const after the star is the pointer's own. */
    g_autofree char *pointee = g_strndup(words, strcspn(words, "*"));
    Access access = ACCESS_READS | (has_word(pointee, "const|constant") ? 0 : ACCESS_WRITES);
    Port *port = ports_add(shader->ports,
                           (Port){kind, .is_passed = true, .is_needed = true, .is_argument = true,
                                  .binding = shader->ports->len, .access = access});
    View view = {{g_intern_string(name)},
                 find_type(plan->scope->types, source, words),
                 LAYOUT_OPENCL,
                 .is_raw = has_word(words, "u?char|void"),
                 .is_used = true};
    g_array_append_val(port->views, view);
    return true;
}

/* A size that no expression of a spec can say is left for the spec to give. */
static void read_required_size(OwnShader *shader, Scope *scope, const char *heading)
{
    g_autofree char *list = capture(heading, "\\breqd_work_group_size\\s*" PARENTHESES);
    if (!list)
        return;
    list[strlen(list) - 1] = '\0';
    g_auto(GStrv) sizes = g_strsplit(list + 1, ",", -1);
    uint32_t local[3];
    bool is_known = g_strv_length(sizes) == 3;
    for (int axis = 0; is_known && axis < 3; axis++) {
        Snippet size = {shader->path, 1, pool_own(scope->pool, g_strdup(sizes[axis]))};
        is_known = scope_number(scope, pool_own(scope->pool, g_memdup2(&size, sizeof size)), 1,
                                &local[axis], NULL);
    }
    if (is_known)
        memcpy(shader->local, local, sizeof local);
}

static char *without_attributes(const char *heading)
{
    return replace(heading, "\\b__attribute__\\s*" PARENTHESES, " ");
}

/* From each kernel's name to the text before its body. `names` gets them in order. */
static GHashTable *find_kernels(const char *source, GPtrArray *names)
{
    GHashTable *headings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (const char *start = source, *end; (end = strpbrk(start, ";{}")); start = end + 1) {
        g_autofree char *heading = g_strndup(start, end - start);
        if (*end != '{' || !strstr(heading, "kernel"))
            continue;
        g_autofree char *plain = without_attributes(heading);
        char *name = capture(plain, "\\b(?:__)?kernel\\b[^(]*?(\\w+)\\s*\\(.*\\)");
        if (name && g_hash_table_insert(headings, name, g_steal_pointer(&heading)))
            g_ptr_array_add(names, name);
    }
    return headings;
}

static bool choose_kernel(OwnShader *shader, const GPtrArray *names, GError **error)
{
    Program *program = &shader->kernel->program;
    const Snippet *place = &shader->kernel->place;
    if (!names->len)
        return snippet_fail(place, error, SPEC_ERROR_KERNEL, "%s has no kernel", shader->path);
    g_autofree char *all = g_strjoinv(", ", (char **)names->pdata);
    if (program->entry)
        return g_strv_contains((const char *const *)names->pdata, program->entry) ||
               snippet_fail(place, error, SPEC_ERROR_KERNEL, "%s has no kernel \"%s\"; it has: %s",
                            shader->path, program->entry, all);
    program->entry = g_intern_string(names->pdata[0]);
    return names->len == 1 ||
           snippet_fail(place, error, SPEC_ERROR_KEY,
                        "%s has several kernels, so give \"entry\": one of %s", shader->path, all);
}

bool opencl_c_reflect(OwnShader *shader, Plan *plan, GError **error)
{
    const Program *program = &shader->kernel->program;
    g_autofree char *source = preprocess(program->code);
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, true);
    g_autoptr(GHashTable) headings = find_kernels(source, names);
    if (!choose_kernel(shader, names, error))
        return false;
    const char *heading = g_hash_table_lookup(headings, program->entry);
    read_required_size(shader, plan->scope, heading);
    g_autofree char *plain = without_attributes(heading);
    g_autofree char *list = capture(plain, "\\b(?:__)?kernel\\b[^(]*\\((.*)\\)");
    g_auto(GStrv) arguments = g_strsplit(g_strstrip(list), ",", -1);
    for (char **argument = arguments; *argument && !g_str_equal(list, "void"); argument++) {
        if (!add_argument(shader, plan, source, g_strstrip(*argument), error))
            return false;
    }
    return true;
}
