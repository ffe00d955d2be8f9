about: One component of a vector in a buffer is read and written alone, by a swizzle or a computed index.
matrix:
  vector:
    u8vec4: {scalar: uint8_t, n: 4u}
    i8vec3: {scalar: int8_t, n: 3u}
    i16vec2: {scalar: int16_t, n: 2u}
    f16vec3: {scalar: float16_t, n: 3u}
    ivec3: {scalar: int, n: 3u}
    vec4: {scalar: float, n: 4u}
    u64vec2: {scalar: uint64_t, n: 2u}
    dvec3: {scalar: double, n: 3u}
  access:
    swizzle: {read: .y, write: .x, target: 0u}
    index: {read: "[(i + 1u) % $n]", write: "[i % $n]", target: i % $n}
local: 12
groups: 2
buffers:
  fresh: {type: $scalar, init: "random($scalar, 1u)"}
  vectors:
    type: $vector
    init: random($vector, 2u)
    expect: mix(vectors[i], $vector(fresh[i]), equal($vector(uvec4(0, 1, 2, 3)), $vector($target)))
  loaded: {type: $scalar, expect: "vectors[i]$read"}
kernel: |
  void main() {
      uint i = invocation_index();
      vectors[i]$write = fresh[i];
      loaded[i] = vectors[i]$read;
  }
