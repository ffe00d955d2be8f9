/*
 * Kernels that OpenCL's built-in cases ask questions about. The build defines REQUIRED_X, _Y and _Z
 * and DECLARED_WORDS. What a kernel keeps in local memory depends on its input, and is read by
 * another work-item, so no compiler can do with less.
 */

kernel void plain(global uint *words)
{
    if (get_global_id(0) + get_global_id(1) + get_global_id(2) == 0)
        words[0] = 1;
}

__attribute__((reqd_work_group_size(REQUIRED_X, REQUIRED_Y, REQUIRED_Z)))
kernel void required_size(global uint *words)
{
    if (get_global_id(0) + get_global_id(1) + get_global_id(2) == 0)
        words[0] = 1;
}

void store_halves(global uint *words, size_t value)
{
    words[0] = value;
    words[1] = value >> 16 >> 16;
}

kernel void global_offset(global uint *words)
{
    store_halves(words, get_global_offset(0));
}

kernel void global_id(global uint *words)
{
    store_halves(words, get_global_id(0));
}

void pass_through(global uint *words, volatile local uint *scratch)
{
    size_t id = get_local_id(0);
    scratch[words[id] % DECLARED_WORDS] = words[id + 1];
    barrier(CLK_LOCAL_MEM_FENCE);
    words[id] = scratch[words[id + 2] % DECLARED_WORDS];
}

kernel void local_declared(global uint *words)
{
    local uint declared[DECLARED_WORDS];
    pass_through(words, declared);
}

kernel void local_argument(global uint *words, local uint *given)
{
    pass_through(words, given);
}

kernel void local_both(global uint *words, local uint *given)
{
    local uint declared[DECLARED_WORDS];
    pass_through(words, declared);
    pass_through(words, given);
}
