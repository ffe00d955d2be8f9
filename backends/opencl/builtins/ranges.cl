/* A macro keeps each axis a constant. One chosen at run time has cases of its own. */
#define RECORD_AXIS(axis)                                                                          \
    vstore8((uint8)(get_global_id(axis), get_local_id(axis), get_group_id(axis),                   \
                    get_global_size(axis), get_local_size(axis), get_num_groups(axis),             \
                    get_global_offset(axis), get_work_dim()),                                      \
            3 * slot + axis, records)

/* Each work-item takes the next record, so that no id decides where the others are stored. */
kernel void record_range(global uint *taken, global uint *records, uint capacity)
{
    uint slot = atomic_inc(taken);
    if (slot >= capacity)
        return;
    RECORD_AXIS(0);
    RECORD_AXIS(1);
    RECORD_AXIS(2);
}
