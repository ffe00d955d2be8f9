"""The reference keeps only a few accesses to a scalar, and must find what all pairs would show."""

import itertools
import random
from typing import NamedTuple

from conftest import on
from reference_kernels import spec_text

LOCAL, SUBGROUP, GROUPS = 6, 2, 2
SEEDS = 500
ACCESSES = {"read": "v += flag[0];", "write": "flag[0] = i;", "atomic": "atomicAdd(flag[0], 1u);",
            "atomic read": "v += atomicLoad(flag[0], gl_ScopeDevice, 0, 0);"}
BARRIERS = {"group": "groupMemoryBarrier(); barrier();", "subgroup": "subgroupBarrier();"}


class Access(NamedTuple):
    kind: str
    invocation: int
    time: int


def random_steps(seed):
    """Each is a barrier, or an access with the invocations that make it."""
    chance = random.Random(seed)
    # Most accesses are of one subgroup, so that a single one from afar often decides.
    home = chance.randrange(LOCAL * GROUPS) // SUBGROUP
    weights = [30 if n // SUBGROUP == home else 3 if n // LOCAL == home * SUBGROUP // LOCAL else 1
               for n in range(LOCAL * GROUPS)]
    steps = []
    for _ in range(chance.randrange(2, 7)):
        kind, = chance.choices(list(ACCESSES), [3, 1, 3, 1])
        steps.append((kind, chance.choices(range(LOCAL * GROUPS), weights,
                                           k=1 if kind == "write" else chance.randrange(1, 5))))
        steps += [(barrier, []) for barrier in BARRIERS if chance.random() < 0.55]
    return steps


def conflict(kinds):
    return "write" in kinds or kinds == {"read", "atomic"}


def has_race(steps):
    def are_ordered(first, second):
        between = {kind for kind, _ in steps[first.time:second.time]}
        return any(first.invocation // size == second.invocation // size for size, holds in [
            (1, True), (SUBGROUP, "subgroup" in between), (LOCAL, "group" in between)] if holds)

    accesses = [Access(kind, invocation, time) for time, (kind, invocations) in enumerate(steps)
                if kind in ACCESSES for invocation in invocations]
    return any(conflict({first.kind, second.kind}) and not are_ordered(first, second)
               for first, second in itertools.combinations(accesses, 2))


def kernel(steps):
    lines = [BARRIERS.get(kind) or
             f"if ({' || '.join(f'i == {n}u' for n in invocations)}) {ACCESSES[kind]}"
             for kind, invocations in steps]
    return "\n".join(["uint v = 0u;", *lines, "res[i] = i;"])


def test_random_accesses_race_exactly_when_some_pair_does(run, spec):
    programs = {f"seed{seed}": random_steps(seed) for seed in range(SEEDS)}
    for name, steps in programs.items():
        path = spec(spec_text(kernel(steps), GROUPS, LOCAL), f"{name}.yaml")
    done = run(path.parent, *on(f"reference,SUBGROUP_SIZE={SUBGROUP}"), "--no-retry")
    found = {result["case"]: "data race" in result["message"] for result in done.results
             if result["status"] in ("pass", "fail")}
    assert [kernel(steps) for name, steps in programs.items()
            if found[name] != has_race(steps)] == []
    assert SEEDS / 4 < sum(found.values()) < SEEDS * 3 / 4
