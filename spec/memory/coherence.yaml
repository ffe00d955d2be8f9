about: All invocations agree on the order of the atomic accesses to one location, though those are relaxed.
matrix:
  shape:
    CoRR:
      first: store(X, 1u);
      second: IN_ORDER(a = load(X), b = load(X)) seen[n] = uvec2(a, b);
      finish: ""
      weak: 1, 0
      possible: all(lessThan(final(seen)[i], uvec2(2)))
    CoRW:
      first: IN_ORDER(a = load(X), store(X, 1u)) seen[n].x = a;
      second: store(X, 2u);
      finish: seen[n].y = x;
      weak: 2, 2
      possible: final(seen)[i].x < 3u && final(seen)[i].y - 1u < 2u && (final(seen)[i].x != 1u || i % 2u == 1u)
    CoWR:
      first: IN_ORDER(store(X, 1u), a = load(X)) seen[n].x = a;
      second: store(X, 2u);
      finish: seen[n].y = x;
      weak: 2, 1
      possible: final(seen)[i].x < 3u && final(seen)[i].y - 1u < 2u && (final(seen)[i].x != 0u || i % 2u == 1u)
    CoWW:
      first: IN_ORDER(store(X, 1u), store(X, 2u))
      second: seen[n].x = load(X);
      finish: seen[n].y = x;
      weak: 2, 1
      possible: final(seen)[i].x < 3u && final(seen)[i].y == 2u - i % 2u
    atomicity:
      first: seen[n].x = increment(X);
      second: seen[n].y = increment(X);
      finish: ""
      weak: 0, 0
      possible: final(seen)[i].x < 2u && final(seen)[i].y < 2u - final(seen)[i].x
  scope:
    device: {name: gl_ScopeDevice, in_shared: 0, groups: 1024, promised: device.device_ordering}
    group: {name: gl_ScopeWorkgroup, in_shared: 0, groups: 128, promised: "true"}
    shared: {name: gl_ScopeWorkgroup, in_shared: 1, groups: 128, promised: "true"}
requires: $promised
local: 128
groups: $groups
values:
  is_finishing: {type: bool, value: false}
steps: [{}, {values: {is_finishing: true}}]
buffers:
  cells: {type: uint, count: 4u * invocations, qualifiers: coherent, memory: staged, init: 0, ignore: true}
  seen:
    type: uvec2
    satisfies: $possible
    forbidden: final(seen)[i] == uvec2($weak)
    twin: i % 2u == 1u
kernel: |
  #define SCOPE $name
  #define IN_SHARED $in_shared
  #define FENCES false
  #define PARTIES 2u
  #include "litmus.glsl"

  void play(uint party) {
      uint a, b;
      if (party == 0u) { $first }
      if (party == 1u) { $second }
  }

  void finish(uint x) { $finish }
