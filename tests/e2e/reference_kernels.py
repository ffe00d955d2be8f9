"""Kernels for the reference: undefined ones, their sound twins, and ones whose answer may differ.

Each is the body of `main`, or a whole kernel. A comment `// 1` or `// 2` marks the lines that a
finding must name, in that order.
"""

import textwrap

BUFFERS = {
    "res": "{type: uint, reference: true}",
    "data": "{type: uint, init: i}",
    "blank": "{type: uint}",
    "work": "{type: uint, init: 0, qualifiers: [coherent], ignore: true}",
    "plain": "{type: uint, init: 0, ignore: true}",
    "flag": "{type: uint, count: 1, init: 0, qualifiers: [coherent], ignore: true}",
}


def spec_text(kernel, groups=2, local=64, **buffers):
    """A spec around the kernel, in which `i` is the invocation and `l` its place in the group."""
    kernel = textwrap.dedent(kernel).strip("\n")
    used = {name: text for name, text in {**BUFFERS, **buffers}.items() if f"{name}[" in kernel}
    lines = [f"local: {local}", f"groups: {groups}", "buffers:",
             *(f"  {name}: {text}" for name, text in used.items()),
             "kernel: |",
             "  #extension GL_KHR_memory_scope_semantics : require",
             "  #define i invocation_index()",
             "  #define l gl_LocalInvocationIndex",
             "  shared uint s[64], t;",
             "  void main() {", textwrap.indent(kernel, "      "), "  }", ""]
    return "\n".join(lines)


def stored(value):
    """The value arises on one line, and is stored on the next."""
    return f"uint v = {value}; // 1\nres[i] = v; // 2"


LAST_GROUP_SUMS = """
    work[i] = i; // 1
    %s
    barrier();
    if (l == 0u) t = atomicAdd(flag[0], 1u);
    %s
    barrier();
    uint sum = 0u;
    if (t == 1u)
        sum = work[l] + work[l + 64u]; // 2
    plain[i] = sum;
    res[i] = i;
"""
FENCE = "memoryBarrierBuffer();"
HANDED_OVER = """
    if (i == 0u) {
        work[0] = 7u; // 1
        atomicStore(flag[0], 1u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
    }
    if (i == 64u) %s
    if (i == 128u && atomicLoad(flag[0], gl_ScopeDevice, gl_StorageSemanticsBuffer,
                                gl_SemanticsAcquire) != 0u)
        plain[0] = work[0]; // 2
    res[i] = i;
"""
RELAXED = "gl_ScopeDevice, 0, 0"

# Name: what the finding says, the kernel, and any settings.
UNDEFINED = {
    "read_after_write": ("data race on s[63]", "s[l] = i; // 1\nres[i] = s[63u - l]; // 2"),
    "write_after_read": ("data race on s[0]", """
        s[l] = i;
        barrier();
        res[i] = s[63u - l]; // 1
        s[l] = 0u; // 2"""),
    "two_writes": ("data race on t", "t = 1u; // 1 2\nres[i] = i;"),
    "fence_alone": ("with no barrier between",
                    "s[l] = i; // 1\nmemoryBarrierShared();\nres[i] = s[63u - l]; // 2"),
    "beyond_subgroup_barrier": ("data race on s[",
                                "s[l] = i; // 1\nsubgroupBarrier();\nres[i] = s[l ^ 32u]; // 2"),
    "one_far_reader": ("data race on t", """
        if (l == 0u) t = 1u;
        barrier();
        res[i] = l < 4u || l == 40u ? t : 0u; // 1
        subgroupBarrier();
        if (l == 1u) t = 2u; // 2"""),
    "buffer_without_fence": ("no buffer memory barrier",
                             "work[i] = i; // 1\nbarrier();\nres[i] = work[i ^ 1u]; // 2"),
    "fence_after_barrier": ("data race on work[1]",
                            f"work[i] = i; // 1\nbarrier(); {FENCE}\nres[i] = work[i ^ 1u]; // 2"),
    "not_coherent": ("the buffer is not coherent",
                     f"plain[i] = i; // 1\n{FENCE} barrier();\nres[i] = plain[i ^ 1u]; // 2"),
    "between_groups": ("nothing orders the groups",
                       f"work[i] = i; // 2\n{FENCE} barrier();\nres[i] = work[i ^ 64u]; // 1"),
    "atomic_and_plain": ("data race on flag[0]", "atomicAdd(flag[0], 1u); // 1\n"
                         "res[i] = flag[0]; // 2"),
    "counter_cleared_by_one_group": ("data race on flag[0]", f"""
        if (i == 0u) flag[0] = 0u; // 1
        {FENCE} barrier();
        atomicAdd(flag[0], 1u); // 2
        res[i] = i;"""),
    "read_behind_atomics": ("data race on flag[0]", f"""
        if (i == 1u || i == 40u) plain[i] = flag[0];
        {FENCE} barrier();
        if (i == 0u) plain[i] = flag[0]; // 1
        subgroupBarrier();
        if (i < 2u || i == 40u) atomicAdd(flag[0], 1u); // 2
        res[i] = i;"""),
    "narrow_scope": ("beyond the atomics' scope",
                     "atomicAdd(flag[0], 1u, gl_ScopeWorkgroup, 0, 0); // 1 2\nres[i] = i;"),
    "no_release": ("data race on work[0]", LAST_GROUP_SUMS % ("", FENCE)),
    "no_acquire": ("data race on work[0]", LAST_GROUP_SUMS % (FENCE, "")),
    "store_ends_release": ("data race on work[0]",
                           HANDED_OVER % f"atomicStore(flag[0], 2u, {RELAXED});", {"groups": 3}),
    "past_buffer": ("index 128 is out of bounds of data", "res[i] = data[i + 1u]; // 1"),
    "before_buffer": ("index -1 is out of bounds of res", "res[int(i) - 1] = i; // 1"),
    "past_shared": ("index 64 is out of bounds of s", "s[l + 1u] = i; // 1\nres[i] = i;"),
    "past_array": ("index 2 is out of bounds of a",
                   "uint a[2] = {1u, 2u};\nres[i] = a[l % 3u]; // 1"),
    "barrier_in_branch": ("only 63 of the group's 64", "if (l != 5u) // 2\n barrier(); // 1\n"
                          "res[i] = i;"),
    "barrier_after_return": ("only 9 of the group's 64",
                             "res[i] = i;\nif (l > 8u) return; // 2\nbarrier(); // 1"),
    "barrier_in_loop": ("only 32 of the group's 64",
                        "for (uint n = 0u; n <= l % 2u; n++) // 2\n barrier(); // 1\nres[i] = i;"),
    "branch": ("a branch depends on an undefined value",
               "uint v = i / data[0]; // 1\nif (v > 1u) // 2\n res[i] = i;"),
    "address": ("an address depends on an undefined value",
                "uint v = blank[i]; // 1\nres[i] = data[v % 2u]; // 2"),
    "variable": ("an uninitialised variable", "uint u;\nif (l > 0u) u = 1u;\n" + stored("u")),
    "variable_of_last_round": ("an uninitialised variable", """
        for (uint n = 0u; n < 2u; n++) {
            uint a[2];
            a[0] = n;
            uint v = a[n]; // 1
            res[i] = v; // 2
        }"""),
    "shared_of_last_group": ("an uninitialised variable (s)",
                             "if (i < 64u) s[l] = 1u;\n" + stored("s[l]")),
    "poison": ("a buffer that was given no contents (blank)", stored("blank[i]")),
    "division": ("a division by zero", stored("i / data[l]")),
    "least_by_minus_one": ("the least integer by -1",
                           stored("uint(int(0x80000000u + i) / (int(data[0]) - 1))")),
    "remainder": ("a negative operand", stored("uint((int(i) - 3) % 2)")),
    "shift": ("a shift by the width", stored("1u << l")),
    "bit_field": ("a bit field beyond", stored("bitfieldExtract(i, 8, int(l % 26u))")),
    "conversion": ("does not fit the integer", stored("uint(float(i) - 1.0)")),
    "root": ("outside its domain", stored("floatBitsToUint(sqrt(float(i) - 1.0))")),
    "clamp": ("outside its domain", stored("clamp(i, 5u, l)")),
    "component": ("a component beyond the vector", stored("(uvec2(i, l) + 1u)[l % 3u]")),
    "absent_lane": ("inactive or does not exist", stored("subgroupShuffleUp(i, 1u)")),
    "inactive_lane": ("inactive or does not exist",
                      "if (l == 0u) return;\n" + stored("subgroupBroadcast(i, 0u)")),
    "not_uniform": ("the same in all lanes", stored("uint(subgroupInverseBallot(uvec4(l)))")),
    "cluster": ("a cluster size", stored("subgroupClusteredAdd(i, 64u)")),
    "empty_ballot": ("the ballot does not have", stored("subgroupBallotFindLSB(uvec4(data[0]))")),
    "through_memory_and_lanes": ("a division by zero", """
        s[l] = i / data[l]; // 1
        barrier();
        res[i] = subgroupAdd(s[63u - l]); // 2"""),
}

# Every device must agree with the reference on all of `res`.
SOUND = {
    "barrier": "s[l] = i;\nbarrier();\nres[i] = s[63u - l];\nbarrier();\ns[l] = 0u;",
    "barrier_in_uniform_loop": """
        s[l] = i;
        for (uint n = 32u; n > 0u; n /= 2u) {
            barrier();
            if (l >= n) continue;
            s[l] += s[l + n];
        }
        barrier();
        res[i] = s[0];""",
    "subgroup_barrier": """
        s[l] = i * i;
        subgroupBarrier();
        res[i] = s[subgroupBroadcastFirst(l)];""",
    "buffer_barrier": f"work[i] = i;\n{FENCE} barrier();\nres[i] = work[i ^ 1u];",
    "last_group_sums": LAST_GROUP_SUMS % (FENCE, FENCE),
    "parts_that_the_last_group_reads": (
        LAST_GROUP_SUMS.replace("res[i] = i;", "").replace("work[", "res[") % (FENCE, FENCE),
        {"res": "{type: uint, qualifiers: [coherent], reference: true}"}),
    "release_sequence": (HANDED_OVER % f"atomicAdd(flag[0], 2u, {RELAXED});", {"groups": 3}),
    "total_after_barrier": """
        if (l == 0u) t = 0u;
        barrier();
        atomicAdd(t, i);
        barrier();
        res[i] = t;""",
    "atomics_that_commute": ("atomicMax(res[l % 4u], i * 7u % 100u);",
                             {"res": "{type: uint, init: 0, reference: true}"}),
    "own_atomics": "atomicAdd(work[i], i);\nres[i] = atomicAdd(work[i], 1u);",
    "undefined_but_not_chosen": """
        uint u, v = subgroupShuffleUp(i, 1u);
        res[i] = gl_SubgroupInvocationID > 0u ? v : 0u;
        plain[i] = u;""",
    "undefined_but_masked": """
        uint v = subgroupShuffleUp(i, 1u), has = uint(gl_SubgroupInvocationID > 0u);
        res[i] = v * has + (v & -has);""",
    "some_left_unwritten": "if (i % 3u == 0u) res[i] = i;",
    "subgroups_in_branch": "if (l % 3u == 0u) res[i] = subgroupExclusiveAdd(i); else res[i] = 1u;",
    "subgroups_in_switch": """
        uint v = 0u;
        switch (l % 3u) { case 0u: v = subgroupAdd(i); break; case 1u: v = subgroupMax(i); }
        res[i] = v;""",
    "subgroups_after_merge": """
        uint v = i;
        if (l % 3u == 0u) v = data[i] * 2u;
        res[i] = subgroupAdd(v) + gl_SubgroupID;""",
    "relaxed_but_small": "res[i] = uint(float(gl_SubgroupInvocationID + gl_SubgroupSize) * 0.5);",
    "clear_comparison": "res[i] = uint(sqrt(float(i) + 0.5) > 5.0);",
}

# Name: the reason, how many of the 128 elements go unchecked, the kernel, and any settings.
ORDER, MERGE, CLOSE = "the order of atomics", "reconvergence", "too close to call"
VARYING = {
    "tickets": (ORDER, 64, "res[i] = i < 64u ? atomicAdd(flag[0], 1u) : i;"),
    "early_ticket": (ORDER, 1, """
        res[i] = i == 0u ? atomicAdd(flag[0], 1u) : i;
        atomicAdd(flag[0], 1u);"""),
    "ticket_before_other_groups": (ORDER, 1, f"""
        res[i] = i == 0u ? atomicAdd(flag[0], 1u) : i;
        {FENCE} barrier();
        atomicAdd(flag[0], 1u);"""),
    "load_between_others": (ORDER, 1, f"""
        if (i == 0u || i == 40u) plain[i] = atomicLoad(flag[0], {RELAXED});
        res[i] = i == 1u ? atomicLoad(flag[0], {RELAXED}) : i;
        if (i == 64u) atomicAdd(flag[0], 1u);"""),
    "counter_reset_by_one_group": (ORDER, 1, f"""
        if (i == 0u) atomicExchange(res[0], 5u);
        {FENCE} barrier();
        atomicAdd(res[0], 1u);
        atomicMax(res[1], i);""", {"res": "{type: uint, init: 0, reference: true}"}),
    "last_exchange": (ORDER, 1, "atomicExchange(res[i < 64u ? 0u : i], i);",
                      {"res": "{type: uint, init: 0, reference: true}"}),
    "winner": (ORDER, 64, """
        uint v = 0u;
        if (i < 64u && atomicAdd(flag[0], 1u) == 0u) v = 1u;
        res[i] = v;"""),
    "inner_merge": (MERGE, 32, """
        uint v = i;
        if (i < 32u) {
            if (l % 2u == 0u) v = data[i] * 2u;
            v = subgroupAdd(v);
        }
        res[i] = v;"""),
    "way_out_of_inner_loop": (MERGE, 64, """
        uint v = 0u;
        for (uint round = 0u; round < data[1] && i < 64u; round++) {
            for (uint n = 0u;; n++) {
                if (n == l % 2u) {
                    v = subgroupAdd(1u);
                    break;
                }
            }
        }
        res[i] = v;"""),
    "close_comparison": (CLOSE, 1, "res[i] = uint(sqrt(float(i)) > 5.0);"),
    "close_truncation": (CLOSE, 42, "res[i] = uint(float(i) / 3.0);"),
    "relaxed": ("relaxed precision", 64,
                "mediump uint v = i;\nres[i] = v * 512u;"),
}


def build(row):
    """The spec of a table's row, from its kernel on."""
    kernel, *settings = [row] if isinstance(row, str) else row
    return spec_text(kernel, **(settings[0] if settings else {}))
