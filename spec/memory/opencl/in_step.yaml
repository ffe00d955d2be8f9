about: Two groups that wait for each other before every instance never both load before the other's sequentially consistent store.
extensions: [__opencl_c_atomic_order_seq_cst, __opencl_c_atomic_scope_device]
local: 1
groups: 2
buffers:
  arrivals: {type: uint, count: 64, init: 0, ignore: true}
  cells: {type: uint, count: 2 * 40000, memory: staged, init: 0, ignore: true}
  seen:
    type: uvec2
    count: 40000
    satisfies: all(lessThan(final(seen)[i], uvec2(2)))
    forbidden: final(seen)[i] == uvec2(0)
    twin: i % 2u == 1u
build_options: -cl-std=CL3.0
opencl_c: |
  #define SCOPE memory_scope_device
  #define ORDER_seq_cst
  #include "litmus.inc"

  /* A CPU runs few groups at a time, so its instances overlap only if they are made to. */
  kernel void test(global atomic_uint *arrivals, global uint *cells, global uint *seen) {
      uint instances = 40000, party = get_group_id(0);
      /* Nothing promises that the other group runs, so the waiting is bounded. */
      uint patience = 1 << 23;
      for (uint n = 0; n < instances; n++) {
          atomic_store_explicit(arrivals + 32 * party, n + 1, memory_order_relaxed, SCOPE);
          while (patience && atomic_load_explicit(arrivals + 32 * !party, memory_order_relaxed, SCOPE) <= n)
              patience--;
          if (n % 2) {
              const bool is_twin = true;
              STORE(party, 1);
              seen[2 * n + party] = LOAD(!party);
          } else {
              const bool is_twin = false;
              STORE(party, 1);
              seen[2 * n + party] = LOAD(!party);
          }
      }
  }
