/*
 * Subgroups on NVIDIA's OpenCL, which lists none: a subgroup is a warp. The lanes of a warp are
 * scheduled apart, so each operation is given the mask of those that take part, and waits for them.
 */

uint ptx_warp_size(void)
{
    uint size;
    __asm__("mov.u32 %0, WARP_SZ;" : "=r"(size));
    return size;
}

uint ptx_lane(void)
{
    uint lane;
    __asm__("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}

/* Warps are cut from the group in order. %warpid is a place in the processor, and can change. */
uint ptx_warp(void)
{
    return glsl_local_index() / 32;
}

uint ptx_group_size(void)
{
    return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

uint ptx_warp_count(void)
{
    return (ptx_group_size() + 31) / 32;
}

/* The last warp of a group may be partial. */
uint ptx_all_lanes(void)
{
    return ~0u >> (32 - min(ptx_group_size() - 32 * ptx_warp(), 32u));
}

uint ptx_active_lanes(void)
{
    uint lanes;
    __asm__ volatile("activemask.b32 %0;" : "=r"(lanes) : : "memory");
    return lanes;
}

void ptx_converge(uint lanes)
{
    __asm__ volatile("bar.warp.sync %0;" : : "r"(lanes) : "memory");
}

/* mem_fence orders memory only within a group. */
void ptx_device_fence(void)
{
    __asm__ volatile("membar.gl;" : : : "memory");
}

uint4 ptx_mask(uint lanes)
{
    return (uint4)(lanes, 0u, 0u, 0u);
}

uint ptx_first(uint lanes)
{
    return glsl_find_lsb_uint(lanes);
}

uint ptx_cluster(uint size)
{
    return ~0u >> (32 - size) << (ptx_lane() & -size);
}

uint ptx_ballot(uint lanes, int condition)
{
    uint ballot;
    __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
                     : "=r"(ballot)
                     : "r"(condition), "r"(lanes));
    return ballot;
}

uint ptx_shuffle_uint(uint lanes, uint value, uint lane)
{
    uint result;
    __asm__ volatile("shfl.sync.idx.b32 %0, %1, %2, 31, %3;"
                     : "=r"(result)
                     : "r"(value), "r"(lane), "r"(lanes));
    return result;
}

/* Any other type travels as one or two words. */
TYPE ptx_shuffle_TYPE(uint lanes, TYPE value, uint lane)
{
    union {
        uint words[2];
        TYPE value;
    } bits = {{0, 0}};
    bits.value = value;
    bits.words[0] = ptx_shuffle_uint(lanes, bits.words[0], lane);
    if (sizeof(TYPE) > sizeof(uint))
        bits.words[1] = ptx_shuffle_uint(lanes, bits.words[1], lane);
    return bits.value;
}

/* Combines the values of the active lanes that are `wanted`. The mask may have any gaps. */
TYPE ptx_gather_OPERATION_TYPE(uint lanes, TYPE value, uint wanted)
{
    TYPE result = glsl_identity_OPERATION_TYPE();
    for (uint rest = lanes; rest; rest &= rest - 1) {
        uint lane = ptx_first(rest);
        TYPE other = ptx_shuffle_TYPE(lanes, value, lane);
        result = wanted >> lane & 1 ? glsl_combine_OPERATION_TYPE(result, other) : result;
    }
    return result;
}
