/*
 * For litmus tests in OpenCL C, whose kernel defines SCOPE, and ORDER_seq_cst or ORDER_acq_rel. The weakened twin
 * is relaxed throughout. Its instances are the odd ones.
 */
enum { X, Y };

#ifdef ORDER_seq_cst
#define RELEASE memory_order_seq_cst
#define ACQUIRE memory_order_seq_cst
#else
#define RELEASE memory_order_release
#define ACQUIRE memory_order_acquire
#endif

#define CELL(place) (global atomic_uint *)&cells[place * instances + n]
#define STORE(place, value)                                                                        \
    atomic_store_explicit(CELL(place), value, is_twin ? memory_order_relaxed : RELEASE, SCOPE)
#define LOAD(place)                                                                                \
    atomic_load_explicit(CELL(place), is_twin ? memory_order_relaxed : ACQUIRE, SCOPE)
#define SEEN(component) seen[4 * n + component]
