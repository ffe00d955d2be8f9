/* What each file format provides. Nothing outside its folder knows more of it. */
#pragma once

#include "runner/load/suite.h"
#include "runner/plan/plan.h"

struct Loader {
    /* By the name alone. */
    bool (*has_suffix)(const char *path);
    /* Optional: whether such a file is a test, when it is only found in a folder. */
    bool (*is_test)(const char *path);
    /* Gives a spec that has its text the rest: its digest and its cases. */
    bool (*load)(Spec *spec, GError **error);
    /* Fills an empty plan. See case_plan. */
    bool (*plan)(Plan *plan, const Case *test, const Facts *facts, bool regardless, GError **error);
    int max_file_bytes; /* optional: in place of MAX_TEXT_BYTES */
};

extern const Loader yaml_loader;
extern const Loader piglit_loader;
extern const Loader amber_loader;

/* NULL if no format has the file's suffix. */
const Loader *loader_find(const char *path);

/*
 * With `regardless`, planning goes on past a requirement that is false. Fails with
 * BACKEND_ERROR_UNSUPPORTED for a test that cannot be run there. See Plan for `includes`.
 */
Plan *case_plan(const Case *test, const Facts *facts, bool regardless, GHashTable *includes,
                GError **error);

/* For loaders. Sets the case's spec and index. */
Case *spec_add_case(Spec *spec, const char *name, const void *data);
