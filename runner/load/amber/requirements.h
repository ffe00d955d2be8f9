/* The features and extensions that a script asks for, in terms that serve every API. */
#pragma once

#include "runner/load/amber/script.h"
#include "runner/plan/facts.h"

/* Whether Amber would take it for the name of a feature or a property. */
bool requirement_is_feature(const char *name);

/* What crosslane never enables makes the script skip. */
void requirement_add_feature(Script *script, Cursor *cursor, const char *name);
void requirement_add_extension(Script *script, Cursor *cursor, const char *name);

/* The first that the device does not meet, or NULL. The caller frees it. */
char *requirements_find_unmet(const Script *script, const Facts *facts);
