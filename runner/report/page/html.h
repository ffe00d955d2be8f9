/* Writing HTML in which the results' text stays text. */
#pragma once

#include "runner/result/outcome.h"

/*
 * The format is markup, and has only two conversions. "%s" takes any bytes, and is safe in an
 * element or a quoted attribute. "%zu" has commas between its thousands.
 */
void html_append(GString *html, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* For the content of a script element. */
void html_append_json(GString *html, const json_t *value);
