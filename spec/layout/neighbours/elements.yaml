about: Small elements that share a word are stored by different invocations, and none is lost or disturbed.
matrix:
  type: [uint8_t, int16_t, float16_t, u8vec2, u8vec3, i16vec3]
  pattern:
    next_lane: {at: i, stores: true}
    next_group: {at: i % 32u * 8u + i / 32u, stores: true}
    every_third: {at: i, stores: i % 3u == 1u}
local: 32
groups: 8
buffers:
  source: {type: $type, init: "random($type, 1u)"}
  target:
    type: $type
    layout: scalar
    init: random($type, 2u)
    expect: source[i]
    written: $stores
kernel: |
  void main() {
      uint i = invocation_index();
      if ($stores)
          target[$at] = source[$at];
  }
