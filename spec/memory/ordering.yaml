about: An acquire that reads a release sees all that came before it, also through a third invocation.
matrix:
  shape:
    MP:
      first: store(X, 1u); release(Y, 1u);
      second: a = acquire(Y); b = load(X); seen[n] = uvec2(a, b);
      third: ""
      finish: ""
      type: uvec2
      weak: 1, 0
      least_groups: 1024
    MP_plain:
      first: store_plain(X, 1u); release(Y, 1u);
      second: "a = acquire(Y); b = 0u; if (a == 1u) b = load_plain(X); seen[n] = uvec2(a, b);"
      third: ""
      finish: ""
      type: uvec2
      weak: 1, 0
      least_groups: 0
    LB:
      first: a = acquire(X); release(Y, 1u); seen[n].x = a;
      second: b = acquire(Y); release(X, 1u); seen[n].y = b;
      third: ""
      finish: ""
      type: uvec2
      weak: 1, 1
      least_groups: 0
    # The outcome is the flag, and whether the first party's store is the one that lasts.
    S:
      first: store(X, 2u); release(Y, 1u);
      second: a = acquire(Y); store(X, 1u); seen[n].x = a;
      third: ""
      finish: seen[n].y = x - 1u;
      type: uvec2
      weak: 1, 1
      least_groups: 0
    WRC:
      first: store(X, 1u);
      second: a = load(X); release(Y, 1u); seen[n].x = a;
      third: a = acquire(Y); b = load(X); seen[n].y = a; seen[n].z = b;
      finish: ""
      type: uvec3
      weak: 1, 1, 0
      least_groups: 0
    ISA2:
      first: store(X, 1u); release(Y, 1u);
      second: a = acquire(Y); release(Z, 1u); seen[n].x = a;
      third: a = acquire(Z); b = load(X); seen[n].y = a; seen[n].z = b;
      finish: ""
      type: uvec3
      weak: 1, 1, 0
      least_groups: 0
  scope:
    device: {name: gl_ScopeDevice, in_shared: 0, groups: 1024, promised: device.device_ordering}
    group: {name: gl_ScopeWorkgroup, in_shared: 0, groups: 128, promised: "true"}
    shared: {name: gl_ScopeWorkgroup, in_shared: 1, groups: 128, promised: "true"}
  by:
    atomics: {fences: "false"}
    fences: {fences: "true"}
requires: $promised
local: 128
# Within a group, only MP has shown its weak outcome, and only on a crowded GPU.
groups: max($groups, $least_groups)
values:
  is_finishing: {type: bool, value: false}
steps: [{}, {values: {is_finishing: true}}]
buffers:
  cells: {type: uint, count: 4u * invocations, qualifiers: coherent, memory: staged, init: 0, ignore: true}
  seen:
    type: $type
    satisfies: all(lessThan(final(seen)[i], $type(2)))
    forbidden: final(seen)[i] == $type($weak)
    twin: i % 2u == 1u
kernel: |
  #define SCOPE $name
  #define IN_SHARED $in_shared
  #define FENCES $fences
  #define PARTIES uint($type(0).length())
  #include "litmus.glsl"

  void play(uint party) {
      uint a, b;
      if (party == 0u) { $first }
      if (party == 1u) { $second }
      if (party == 2u) { $third }
  }

  void finish(uint x) { $finish }
