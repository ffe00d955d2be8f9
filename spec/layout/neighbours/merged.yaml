about: A run of accesses that a compiler may merge into wider ones starts at any alignment and has a gap.
matrix:
  type: [uint8_t, uint16_t, uint, uint64_t]
  run:
    three: {mask: 0x07u, body: "COPY(0) COPY(1) COPY(2)"}
    gap: {mask: 0x1bu, body: "COPY(0) COPY(1) COPY(3) COPY(4)"}
    eight_shuffled: {mask: 0xffu, body: "COPY(3) COPY(0) COPY(7) COPY(1) COPY(6) COPY(2) COPY(4) COPY(5)"}
local: 16
buffers:
  source: {type: $type, count: 16 * 9 + 2, init: "random($type, 1u)"}
  target:
    type: $type
    count: 16 * 9
    qualifiers: [restrict]
    expect: source[i + 2u]
    written: ($mask >> i % 9u & 1u) != 0u
kernel: |
  #define COPY(k) target[start + k] = source[start + k + 2u];

  void main() {
      uint start = invocation_index() * 9u;
      $body
  }
