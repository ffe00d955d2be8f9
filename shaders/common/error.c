#include "shaders/common/error.h"

G_DEFINE_QUARK(crosslane_shader_error, shader_error)

bool shader_fail(GError **error, ShaderError code, SourceLine place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(SHADER_ERROR, code, format, arguments));
    va_end(arguments);
    if (place.file)
        g_prefix_error(error, "%s:%u: ", place.file, place.line);
    return false;
}
