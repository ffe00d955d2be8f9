#include "runner/report/page/html.h"

#include "runner/report/text.h"

/* As printable() of dom.js shows it. */
static void append_text(GString *html, const char *text)
{
    g_autofree char *neutral = text_neutralise(text);
    g_autofree char *escaped = g_markup_escape_text(neutral, -1);
    g_string_append(html, escaped);
}

static void append_count(GString *html, size_t count)
{
    size_t start = html->len;
    g_string_append_printf(html, "%zu", count);
    for (size_t end = html->len; end > start + 3; end -= 3)
        g_string_insert_c(html, (gssize)end - 3, ',');
}

void html_append(GString *html, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    while (*format) {
        if (*format != '%') {
            g_string_append_c(html, *format++);
        } else if (g_str_has_prefix(format, "%s")) {
            append_text(html, va_arg(arguments, const char *));
            format += strlen("%s");
        } else {
            g_assert(g_str_has_prefix(format, "%zu"));
            append_count(html, va_arg(arguments, size_t));
            format += strlen("%zu");
        }
    }
    va_end(arguments);
}

/* With no "<" left, nothing in the data can end its script element or open a comment. */
static int append_inert(const char *json, size_t size, void *html)
{
    for (size_t n = 0; n < size; n++) {
        if (json[n] == '<')
            g_string_append(html, "\\u003c");
        else
            g_string_append_c(html, json[n]);
    }
    return 0;
}

void html_append_json(GString *html, const json_t *value)
{
    json_dump_callback(value, append_inert, html, JSON_COMPACT);
}
