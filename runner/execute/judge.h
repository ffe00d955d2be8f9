/* Holds what came back against a run's checks. Wrong bytes fail its outcome. */
#pragma once

#include "runner/execute/run_state.h"

/* Gives the run the reference's values, if its checks need them. */
bool judge_prepare(Run *run, const Lane *lanes, GError **error);

bool judge_check(Run *run, unsigned index, const Lane *lanes, GError **error);
/* Of a run that launches nothing. */
bool judge_spec(Run *run, unsigned index, const Lane *lanes, GError **error);
void judge_guards(const Run *run);
