// Runs a litmus test on every invocation at once. The kernel defines SCOPE, IN_SHARED, FENCES,
// PARTIES and play(). Each invocation plays every party, each in another instance. Odd groups run
// the weakened twin, whose instances are the odd elements of `seen`. A second launch calls finish().
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require

const uint X = 0u, Y = 1u, Z = 2u, SPARE = 3u;
const uint GROUP = gl_WorkGroupSize.x;

#if IN_SHARED
shared uint tile[4u * GROUP];
#define CELL(place) tile[place * GROUP + n / 2u % GROUP]
#define STORAGE gl_StorageSemanticsShared
#else
#define CELL(place) cells[place * gl_NumWorkGroups.x * GROUP + n]
#define STORAGE gl_StorageSemanticsBuffer
#endif

bool is_twin;
uint n; // the instance

uint load(uint place) { return atomicLoad(CELL(place), SCOPE, 0, 0); }
void store(uint place, uint value) { atomicStore(CELL(place), value, SCOPE, 0, 0); }

uint acquire(uint place) {
    if (!is_twin && !FENCES)
        return atomicLoad(CELL(place), SCOPE, STORAGE, gl_SemanticsAcquire);
    uint value = load(place);
    if (!is_twin)
        memoryBarrier(SCOPE, STORAGE, gl_SemanticsAcquire);
    return value;
}

void release(uint place, uint value) {
    if (!is_twin && FENCES)
        memoryBarrier(SCOPE, STORAGE, gl_SemanticsRelease);
    if (!is_twin && !FENCES)
        atomicStore(CELL(place), value, SCOPE, STORAGE, gl_SemanticsRelease);
    else
        store(place, value);
}

// In the twin these would race, so there they are atomic.
uint load_plain(uint place) { return is_twin ? load(place) : CELL(place); }

void store_plain(uint place, uint value) {
    if (is_twin)
        store(place, value);
    else
        CELL(place) = value;
}

uint increment(uint place) {
    if (!is_twin)
        return atomicAdd(CELL(place), 1u, SCOPE, 0, 0);
    uint value = load(place);
    store(place, value + 1u);
    return value;
}

// Coherence needs no ordering to take away, so its twin makes the two accesses the other way round.
#define IN_ORDER(first, second) if (is_twin) { second; first; } else { first; second; }

// An odd factor permutes the instances, whose number is a power of two.
void become(uint party) {
    uint own = gl_WorkGroupID.x / 2u * GROUP + gl_LocalInvocationIndex;
    uint span = SCOPE == gl_ScopeDevice ? gl_NumWorkGroups.x / 2u * GROUP : GROUP;
    uint other = (own * (1u + 418u * party) + party * (span / 2u + 5u)) % span;
    n = 2u * (own / span * span + other) + gl_WorkGroupID.x % 2u;
}

void play(uint party);
void finish(uint x);

// Weak outcomes need the parties to overlap. So crews, which are groups or their runs of 32, begin
// with different parties, and wait for up to two atomics of no meaning before each.
void play_all() {
    uint crew = SCOPE == gl_ScopeDevice ? gl_WorkGroupID.x / 2u : gl_GlobalInvocationID.x / 32u;
    for (uint turn = 0u; turn < PARTIES; turn++) {
        uint party = (turn + crew) % PARTIES;
        become(party);
        uint pauses = ((crew * PARTIES + turn) * 0x9e3779b9u >> 16) % 3u;
        while (pauses > 0u && atomicAdd(CELL(SPARE), 1u, SCOPE, 0, 0) != ~0u)
            pauses--;
        play(party);
    }
}

void main() {
    become(0u);
    if (is_finishing) {
        finish(cells[n]);
        return;
    }
#if IN_SHARED
    CELL(X) = CELL(Y) = CELL(Z) = CELL(SPARE) = 0u;
    barrier();
#endif
    // Written out twice, so that a compiler sees each test without the other.
    if (gl_WorkGroupID.x % 2u == 1u) {
        is_twin = true;
        play_all();
    } else {
        is_twin = false;
        play_all();
    }
#if IN_SHARED
    barrier();
    become(0u);
    cells[n] = CELL(X);
#endif
}
