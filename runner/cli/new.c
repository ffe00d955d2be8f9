/* crosslane new */
#include "runner/cli/commands.h"
#include "runner/export/skeleton.h"

ExitStatus command_new(const Options *options, GError **error)
{
    g_autoptr(GPtrArray) pool = pool_new();
    guint define_count = g_strv_length(options->defines);
    g_autofree Define *defines = g_new(Define, define_count);
    for (guint n = 0; n < define_count; n++) {
        const char *word = options->defines[n];
        size_t length = strcspn(word, "=");
        defines[n] = (Define){pool_own(pool, g_strndup(word, length)),
                              word[length] ? word + length + 1 : "1"};
    }
    g_auto(GStrv) folders = g_new0(char *, g_strv_length(options->include_folders) + 1);
    for (guint n = 0; options->include_folders[n]; n++)
        folders[n] = g_canonicalize_filename(options->include_folders[n], NULL);
    g_autofree char *path = g_canonicalize_filename(options->arguments[0], NULL);
    Snippet entry = {.text = options->entry};
    ShaderRequest request = {.path = path,
                             .defines = defines,
                             .define_count = define_count,
                             .include_folders = (const char *const *)folders,
                             .entry = options->entry ? &entry : NULL};
    g_autoptr(GError) cause = NULL;
    g_autofree char *text = skeleton_write(&request, &cause);
    if (text) {
        fputs(text, stdout);
        return EXIT_AS_EXPECTED;
    }
    bool may_lack_macros = strstr(cause->message, "does not compile");
    g_set_error(error, cause->domain, cause->code, "%s%s", cause->message,
                may_lack_macros ? "; if it needs macros, give each as -D NAME=VALUE" : "");
    return EXIT_ERROR;
}
