about: Packing clamps, scales and rounds to the nearest step, and unpacking undoes it.
matrix:
  format:
    Unorm4x8: {vector: vec4, steps: 255.0}
    Snorm4x8: {vector: vec4, steps: 127.0}
    Unorm2x16: {vector: vec2, steps: 65535.0}
    Snorm2x16: {vector: vec2, steps: 32767.0}
local: 64
groups: 4
buffers:
  # Up to a third of a step from a whole one, so that none is near a tie.
  a:
    type: $vector
    init: >-
      rounded((floor(uniform(1u, $vector(-1.25 * $steps), $vector(1.25 * $steps))) +
               uniform(2u, $vector(-0.33), $vector(0.33))) / $steps)
  words: {type: uint, init: "i < 16u ? edge(uint, i) : i == 16u ? 0x80008080u : random(3u)"}
  packed: {type: uint, expect: "pack$format(a[i])"}
  unpacked:
    type: $vector
    expect: unpack$format(words[i])
    # That of a division.
    tolerance: {ulp: "device.opencl && !device.full_profile ? 3.0 : 2.5"}
kernel: |
  void main() {
      uint i = invocation_index();
      packed[i] = pack$format(a[i]);
      unpacked[i] = unpack$format(words[i]);
  }
