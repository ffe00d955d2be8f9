/*
 * Which sites have accesses whose order may differ on a device. A cell remembers only a few
 * accesses, so a site whose record made way for another's shares what is later found of that one.
 */
#pragma once

#include "shaders/reference/workgroup.h"

GHashTable *contention_heirs_new(void);

/* An access from this far away is in no fixed order with one of the site's. */
void contention_note(Reference *run, Site *site, Scope apart);

/* What contends with `heir` from `least` away, or further, would have contended with `site` too. */
void contention_bequeath(Workgroup *group, uint32_t site, uint32_t heir, Scope least);

/* After a launch: carries contention from each heir to the sites before it. */
void contention_settle(Workgroup *group);
