about: A memory barrier waits for nobody, so a loop that holds one runs on whichever invocations are in it.
matrix:
  fence:
    all: memoryBarrier
    buffer: memoryBarrierBuffer
    shared: memoryBarrierShared
    group: groupMemoryBarrier
  runners:
    first: {leaves: i != 0u, rounds: given}
    last: {leaves: i != 15u, rounds: given}
    uneven: {leaves: false, rounds: given + i % 3u}
local: 16
values:
  given: {type: uint, value: 3}
buffers:
  counted: {type: uint, written: "!($leaves)", expect: $rounds}
kernel: |
  void main() {
      uint i = invocation_index();
      if ($leaves)
          return;
      uint k = 0u;
      for (; k < $rounds; k++)
          $fence();
      counted[i] = k;
  }
