/* A YAML spec's cases. */
#pragma once

#include "runner/load/suite.h"
#include "runner/load/yaml/node.h"

/* The spec's document, with the case's values in place of each $name. */
const Node *case_document(const Case *test, Pool *pool, GError **error);
