/* What failures have in common that passing cases lack. */
#pragma once

#include "runner/result/result.h"

/* Some failures, against all that passed on their device. */
typedef struct Contrast Contrast;

/* Both are arrays of Result, which must outlive it. */
Contrast *contrast_new(const GPtrArray *failures, const GPtrArray *passes);
void contrast_free(Contrast *contrast);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contrast, contrast_free)

/*
 * Finds the traits that best set some of the remaining failures apart, and moves those to `taken`.
 * Returns a phrase such as "in 12 of 14 cases with OpIMul on int16"; or NULL, if whatever they
 * share may as well be chance. With `all`, only what all of them share will do.
 */
char *contrast_take(Contrast *contrast, bool all, GPtrArray *taken);

/* Adds the failures that have not been taken. */
void contrast_list_rest(const Contrast *contrast, GPtrArray *rest);
