#include <item.h>
#include "twice.h"

kernel void other(global int *unused) {}

/* kernel void commented(int a) {} */
__attribute__((reqd_work_group_size(WIDTH * 2, 1, 1)))
kernel void reverse(const unsigned int shift, local float *staged, global float *const restrict out,
                    float2 gain, global const Item *items)
{
    size_t i = get_local_id(0);
    staged[i] = items[i].place.w + items[i].flag;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = TWICE(staged[WIDTH * 2 - 1 - i]) * gain.y + shift;
}
