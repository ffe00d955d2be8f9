#include "runner/report/text.h"

#include <unistd.h>

static const char *const colour_codes[] = {
    [COLOUR_RED] = "\033[1;31m",
    [COLOUR_GREEN] = "\033[32m",
    [COLOUR_YELLOW] = "\033[33m",
};

bool stream_is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static bool reorders_text(gunichar character)
{
    return (character >= 0x202a && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

char *text_neutralise(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *safe = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == '\r' && at[1] == '\n')
            continue;
        if (reorders_text(character) ||
            (g_unichar_iscntrl(character) && character != '\n' && character != '\t'))
            g_string_append_printf(safe, "\\x%02x", character);
        else
            g_string_append_unichar(safe, character);
    }
    return g_string_free(safe, false);
}

void text_print(FILE *stream, Colour colour, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = text_neutralise(text);
    const char *no_colour = g_getenv("NO_COLOR");
    if (colour && !(no_colour && *no_colour) && stream_is_terminal(stream))
        fprintf(stream, "%s%s\033[0m", colour_codes[colour], safe);
    else
        fputs(safe, stream);
}

void text_print_lines(FILE *stream, const char *prefix, const char *text)
{
    while (*text) {
        size_t length = strcspn(text, "\n");
        text_print(stream, COLOUR_NONE, "%s%.*s\n", prefix, (int)length, text);
        text += length + (text[length] == '\n');
    }
}

void command_append(GString *command, const char *word)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-.,/=+:@";
    bool needs_quotes = !*word || word[strspn(word, plain)];
    g_autofree char *quoted = needs_quotes ? g_shell_quote(word) : g_strdup(word);
    g_string_append_printf(command, "%s%s", command->len ? " " : "", quoted);
}

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}
