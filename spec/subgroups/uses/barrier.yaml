about: After a subgroup barrier, a lane sees what another lane of its subgroup stored before it.
matrix:
  memory:
    shared: {slots: group_slots, fence: subgroupMemoryBarrierShared}
    buffer: {slots: buffer_slots, fence: subgroupMemoryBarrierBuffer}
    either: {slots: buffer_slots, fence: subgroupMemoryBarrier}
local: 100
buffers:
  terms: {type: uint, init: random(1u)}
  buffer_slots: {type: uint, qualifiers: [coherent], ignore: true}
  results: {type: uint, expect: "terms[subgroupMax(i)]"}
kernel: |
  shared uint group_slots[100];
  void main() {
      uint i = invocation_index();
      uint last = subgroupMax(i);
      $slots[i] = terms[i];
      $fence();
      subgroupBarrier();
      results[i] = $slots[last];
  }
