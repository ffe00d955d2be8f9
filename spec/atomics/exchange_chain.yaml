about: Values passed through one cell by exchange all come out again, each once.
matrix:
  type: [uint, uint64_t]
local: 64
groups: 32
buffers:
  cell: {type: $type, count: 1, init: 0, ignore: true}
  taken: {type: $type, count: 2049, expect: $type(i) * $type(0x100000001ul), order: any}
steps:
  - kernel: |
      void main() {
          uint i = invocation_index();
          taken[i] = atomicExchange(cell[0], $type(i + 1u) * $type(0x100000001ul));
      }
  - local: 1
    groups: 1
    kernel: |
      void main() { taken[2048] = cell[0]; }
