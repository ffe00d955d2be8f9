about: Atomic operations keep their signedness and the order of their operands.
local: 16
groups: 2
types:
  Totals: {sum: int, least: int, most: int, floor: uint, ceiling: uint, any: uint, all: uint, odd: uint}
buffers:
  totals:
    type: Totals
    count: 1
    init: {sum: 0, least: 0, most: -99, floor: ~0u, ceiling: 0u, any: 0u, all: ~0u, odd: 5u}
    expect: {sum: -16, least: -16, most: 15, floor: 0u, ceiling: ~0u, any: ~0u, all: 0u, odd: ~5u}
  slots: {type: uvec2, init: 'uvec2(i % 2u, 9u)', expect: 'uvec2(i % 2u == 1u ? 50u : 0u, i)'}
  before: {type: uvec3, expect: 'uvec3(i % 2u, 9u, 120u)'}
kernel: |
  shared uint lanes;

  void main() {
      uint i = invocation_index();
      int signed = int(i) - 16;
      atomicAdd(totals[0].sum, signed);
      atomicMin(totals[0].least, signed);
      atomicMax(totals[0].most, signed);
      atomicMin(totals[0].floor, uint(signed));
      atomicMax(totals[0].ceiling, uint(signed));
      atomicOr(totals[0].any, 1u << i);
      atomicAnd(totals[0].all, ~(1u << i));
      atomicXor(totals[0].odd, 1u << i);
      if (gl_LocalInvocationIndex == 0u)
          lanes = 0u;
      barrier();
      atomicAdd(lanes, gl_LocalInvocationIndex);
      barrier();
      before[i] = uvec3(atomicCompSwap(slots[i].x, 1u, 50u), atomicExchange(slots[i].y, i), lanes);
  }
