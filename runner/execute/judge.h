/* Holds what came back against a run's checks. Wrong bytes fail its outcome. */
#pragma once

#include "runner/execute/run_state.h"

/* Gives the run the reference's values, if its checks need them. */
bool judge_prepare(Run *run, const Lane *lanes, GError **error);

/* Before any launch: whether each indirect one will read the groups that the plan states. */
bool judge_indirect_groups(const Run *run, GError **error);

bool judge_check(Run *run, unsigned index, const Lane *lanes, GError **error);
/* Of a run that launches nothing. */
bool judge_spec(Run *run, unsigned index, const Lane *lanes, GError **error);
void judge_guards(const Run *run);
/* A failure is the spec's if a device's address came back where only a made-up one can match. */
bool judge_stray_addresses(const Run *run, GError **error);
