about: OpenCL C's atomics keep the order that they are given, and those that are sequentially consistent have one order for all.
matrix:
  # The outcome has a place for each load, or for a location's last value less one.
  shape:
    MP:
      order: acq_rel
      parties: "PARTY(0) STORE(X, 1); STORE(Y, 1); PARTY(1) a = LOAD(Y); b = LOAD(X); SEEN(0) = a; SEEN(1) = b;"
      finish: SEEN(2) = SEEN(3) = 0;
      weak: 1, 0, 0, 0
    LB:
      order: acq_rel
      parties: "PARTY(0) a = LOAD(X); STORE(Y, 1); SEEN(0) = a; PARTY(1) b = LOAD(Y); STORE(X, 1); SEEN(1) = b;"
      finish: SEEN(2) = SEEN(3) = 0;
      weak: 1, 1, 0, 0
    SB:
      order: seq_cst
      parties: "PARTY(0) STORE(X, 1); SEEN(0) = LOAD(Y); PARTY(1) STORE(Y, 1); SEEN(1) = LOAD(X);"
      finish: SEEN(2) = SEEN(3) = 0;
      weak: 0, 0, 0, 0
    R:
      order: seq_cst
      parties: "PARTY(0) STORE(X, 1); STORE(Y, 1); PARTY(1) STORE(Y, 2); SEEN(0) = LOAD(X);"
      finish: SEEN(1) = LOAD(Y) - 1; SEEN(2) = SEEN(3) = 0;
      weak: 0, 1, 0, 0
    2_2W:
      order: seq_cst
      parties: "PARTY(0) STORE(X, 1); STORE(Y, 2); PARTY(1) STORE(Y, 1); STORE(X, 2);"
      finish: SEEN(0) = LOAD(X) - 1; SEEN(1) = LOAD(Y) - 1; SEEN(2) = SEEN(3) = 0;
      weak: 0, 0, 0, 0
    IRIW:
      order: seq_cst
      parties: >-
        PARTY(0) STORE(X, 1); PARTY(1) a = LOAD(X); b = LOAD(Y); SEEN(0) = a; SEEN(1) = b;
        PARTY(2) STORE(Y, 1); PARTY(3) a = LOAD(Y); b = LOAD(X); SEEN(2) = a; SEEN(3) = b;
      finish: ""
      weak: 1, 0, 1, 0
  scope:
    device: {groups: 1024, span: instances / 2, feature: scope_device}
    work_group: {groups: 128, span: 128, feature: order_$order}
# OpenCL's texts promise the one order for all only at the device's scope.
exclude: {shape: [SB, R, 2_2W, IRIW], scope: work_group}
extensions: [__opencl_c_atomic_order_$order, __opencl_c_atomic_$feature]
local: 128
groups: $groups
values:
  is_finishing: {type: uint, value: 0}
steps: [{}, {values: {is_finishing: 1}}]
buffers:
  cells: {type: uint, count: 2u * invocations, memory: staged, init: 0, ignore: true}
  seen:
    type: uvec4
    satisfies: all(lessThan(final(seen)[i], uvec4(2)))
    forbidden: final(seen)[i] == uvec4($weak)
    twin: i % 2u == 1u
build_options: -cl-std=CL3.0
opencl_c: |
  #define SCOPE memory_scope_$scope
  #define ORDER_$order
  #include "litmus.inc"

  /* An odd factor permutes the instances, whose number is a power of two. */
  #define PARTY(party) \
      n = 2 * (own / span * span + (own * (1 + 418 * party) + party * (span / 2 + 5)) % span) + is_twin;

  kernel void test(global uint *cells, global uint *seen, uint is_finishing) {
      uint instances = get_global_size(0), span = $span, n, a, b;
      uint own = get_group_id(0) / 2 * 128 + get_local_id(0);
      if (is_finishing) {
          const bool is_twin = true;
          n = get_global_id(0);
          $finish
      } else if (get_group_id(0) % 2) {
          const bool is_twin = true;
          $parties
      } else {
          const bool is_twin = false;
          $parties
      }
  }
