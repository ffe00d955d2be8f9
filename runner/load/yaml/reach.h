/* Buffers that are reached otherwise than by a binding: by address, or by an indirect launch. */
#pragma once

#include "runner/load/yaml/own.h"

/* Declares `address`, with a member for each buffer that is `addressed`, if any is. */
bool reach_declare_addresses(Scope *scope, const Node *buffers, GError **error);

/* Marks the parts of its `init` that may give an address. */
bool reach_find_addresses(const Scope *scope, Buffer *buffer, GError **error);

/* Whether the buffer is of use without a binding. */
bool reach_has(const Node *document, const Node *name, const Node *record);

/* Reads each step's `indirect`, once the plan has its buffers. */
bool reach_read_indirect(Plan *plan, const Node *document, GError **error);
