#include "runner/plan/pool.h"

Pool *pool_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

void *pool_own(Pool *pool, void *allocation)
{
    g_ptr_array_add(pool, allocation);
    return allocation;
}
