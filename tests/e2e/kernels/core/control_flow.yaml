about: Loops, switches, early returns and short circuits take the paths that GLSL gives them.
local: 16
groups: 2
types:
  Paths: {skipping: uint, cases: uint, at_least_once: uint, calls: uint, search: uint, nested: uint}
buffers:
  paths:
    type: Paths
    written: i != 5u
    expect:
      skipping: 'sum(k, 0u, min(i, 20u), k % 3u == 1u ? 0u : k)'
      cases: 'i % 6u == 0u ? 111u : i % 6u == 1u ? 100u : i % 6u == 4u ? 7u : i % 6u == 5u ? 7u : 110u'
      at_least_once: max(i, 1u)
      calls: 'i % 2u == 0u ? 21u : i % 4u == 1u ? 101u : 1u'
      search: 'i <= 1u ? i : i <= 4u ? 2u : i <= 9u ? 3u : i <= 16u ? 4u : 99u'
      nested: 'sum(k, 0u, i % 8u, k % 2u == 0u ? 0u : 10u + k * (k + 1u) / 2u)'
kernel: |
  uint trace = 0u;
  bool note(uint amount, bool answer) { trace += amount; return answer; }

  uint root(uint square) {
      for (uint k = 0u; k < 5u; k++) {
          if (k * k >= square)
              return k;
      }
      return 99u;
  }

  void main() {
      uint i = invocation_index();
      if (i == 5u)
          return;
      Paths p = Paths(0u, 0u, 0u, 0u, root(i), 0u);
      for (uint k = 0u; k < i; k++) {
          if (k == 20u) break;
          if (k % 3u == 1u) continue;
          p.skipping += k;
      }
      switch (int(i % 6u) - 1) {
      case -1: p.cases += 1u;
      default: p.cases += 10u;
      case 0: p.cases += 100u; break;
      case 3:
      case 4: if (i < 100u) { p.cases = 7u; break; } p.cases = 8u;
      }
      do { p.at_least_once++; } while (p.at_least_once < i && note(0u, true));
      bool unused = note(1u, i % 2u == 0u) ? note(20u, true) : i % 4u == 3u || note(100u, false);
      p.calls = trace;
      uint k = ~0u;
      while (++k < i % 8u) {
          switch (k % 2u) {
          case 0u: continue;
          case 1u: for (uint n = 0u; ; n++) { if (n > k) break; p.nested += n; }
          }
          p.nested += 10u;
      }
      paths[i] = p;
  }
