about: An address that one launch computes and stores is right, and the next can follow it to an atomic.
local: 32
groups: 2
values:
  middle: {type: uint64_t, value: address.counters + 32u}
buffers:
  counters: {type: uint, count: 16, addressed: true, init: i, expect: i + 4u}
  pointers: {type: uint64_t, gets_addresses: true, expect: address.counters + i % 16u * 4u}
steps:
  - kernel: |
      #extension GL_EXT_buffer_reference2 : require
      layout(buffer_reference, buffer_reference_align = 4) buffer Counter { uint value; };

      void main() {
          uint i = invocation_index();
          pointers[i] = uint64_t(Counter(middle) + (int(i % 16u) - 8));
      }
  - kernel: |
      #extension GL_EXT_buffer_reference : require
      layout(buffer_reference, buffer_reference_align = 4) buffer Counter { uint value; };

      void main() { atomicAdd(Counter(pointers[invocation_index()]).value, 1u); }
