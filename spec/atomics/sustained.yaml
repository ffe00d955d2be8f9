about: Updates from many groups, kept up long enough for them to overlap on any device, are all counted.
matrix:
  update:
    add: {call: "atomicAdd(cell[0], 1u)", total: 16u * invocations}
    xor: {call: "atomicXor(cell[0], (16u * i + k) * 2654435761u)", total: "fold(k, 0u, 16u * invocations, x, 0u, x ^ k * 2654435761u)"}
    exchange: {call: "held = atomicExchange(cell[1], held + 1u)", total: 16u * invocations}
local: 32
groups: 256
buffers:
  cell:
    type: uint
    count: 2
    init: 0
    satisfies: final(cell)[0] + final(cell)[1] == $total
kernel: |
  void main() {
      uint i = invocation_index(), held = 0u;
      for (uint k = 0u; k < 16u; k++)
          $call;
      atomicAdd(cell[0], held);
  }
