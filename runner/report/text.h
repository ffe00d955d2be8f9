/* Text for a terminal. What drivers, specs and saved results supply is printed only through these.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef enum {
    COLOUR_NONE,
    COLOUR_RED,
    COLOUR_GREEN,
    COLOUR_YELLOW,
} Colour;

/* Whether the stream is a terminal that can redraw a line. */
bool stream_is_terminal(FILE *stream);

/*
 * Valid UTF-8 with an escape, like \x1b, for each control character but newline and tab, and for
 * each character that reorders text.
 */
char *text_neutralise(const char *text);

/* As fprintf, neutralised. The colour is used on a terminal, unless NO_COLOR is set. */
void text_print(FILE *stream, Colour colour, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Prints each line of the text after the prefix. */
void text_print_lines(FILE *stream, const char *prefix, const char *text);

/* Appends a word to a shell command, quoted if it needs to be. */
void command_append(GString *command, const char *word);

/* "s", unless the count is 1. */
const char *plural(size_t count);
