about: After a barrier, each invocation sees what another of its group stored before it.
matrix:
  shape:
    single: 1
    pair: 2
    prime: 37
    over_64: 65
    plane: [5, 7]
    column: [1, 1, 33]
    cube: [4, 3, 5]
    largest: min(kernel.max_group_size, device.max_local_x)
  memory:
    shared: {array: tile, base: 0u, fence: memoryBarrierShared()}
    buffer: {array: scratch, base: first, fence: memoryBarrierBuffer()}
local: $shape
groups: 3
buffers:
  source: {type: uint, init: random(1u)}
  scratch: {type: uint, qualifiers: [coherent], ignore: true}
  result: {type: uint, expect: "source[(i / (invocations / 3u) + 1u) * (invocations / 3u) - 1u - i % (invocations / 3u)]"}
kernel: |
  #include "group.glsl"

  shared uint tile[size];

  void main() {
      uint n = gl_LocalInvocationIndex, first = own_element() - n;
      $array[$base + n] = source[first + n];
      $fence;
      barrier();
      result[first + n] = $array[$base + size - 1u - n];
  }
