/* Tells OpenCL's built-in cases what a kernel sees, to compare with what the host was told. */

#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

kernel void subgroup_facts(global uint *facts)
{
    if (get_global_id(0) + get_global_id(1) + get_global_id(2) == 0) {
        facts[0] = get_max_sub_group_size();
        facts[1] = get_num_sub_groups();
    }
}
