about: Atomic operations on 64 bits carry into the upper word, and keep their signedness.
local: 16
buffers:
  counts: {type: uint64_t, count: 2, init: 0ul, expect: 'i == 0u ? 0xffffffff0ul : 1ul << 63'}
  least: {type: int64_t, count: 1, init: 0l, expect: -(15l << 40)}
  swapped: {type: int64_t, init: int64_t(i % 2u) << 40, expect: -int64_t(i % 2u)}
kernel: |
  void main() {
      uint i = invocation_index();
      atomicAdd(counts[0], 0xfffffffful);
      atomicMax(counts[1], 1ul << (48u + i));
      atomicMin(least[0], -(int64_t(i) << 40));
      atomicCompSwap(swapped[i], 1l << 40, -1l);
  }
