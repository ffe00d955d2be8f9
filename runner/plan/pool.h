/* Memory that is freed all at once, by g_ptr_array_unref. */
#pragma once

#include <glib.h>

typedef GPtrArray Pool;

Pool *pool_new(void);
/* Takes something that g_free frees, and returns it. */
void *pool_own(Pool *pool, void *allocation);
