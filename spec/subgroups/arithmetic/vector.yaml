about: Each component of a vector is reduced or scanned by itself.
matrix:
  operand:
    add_u8vec4: {name: Add, type: u8vec4, terms: "random(u8vec4, 1u)"}
    add_vec3: {name: Add, type: vec3, terms: "vec3(random(ivec3, 1u) >> 16)"}
    mul_u16vec2: {name: Mul, type: u16vec2, terms: "random(u16vec2, 1u) | 1us"}
    min_ivec3: {name: Min, type: ivec3, terms: "random(ivec3, 1u)"}
    max_f16vec4: {name: Max, type: f16vec4, terms: "random(f16vec4, 1u)"}
    xor_u64vec3: {name: Xor, type: u64vec3, terms: "random(u64vec3, 1u)"}
  form:
    reduce: subgroup$name
    inclusive: subgroupInclusive$name
    exclusive: subgroupExclusive$name
local: 100
buffers:
  terms: {type: $type, init: $terms}
  results:
    type: $type
    # The identity of a maximum of halves is an infinity, which GLSL cannot ask Vulkan to keep.
    ignore: "!device.inf_nan16 && isinf(double($form(terms[i]).x))"
    expect: $form(terms[i])
kernel: |
  void main() { results[invocation_index()] = $form(terms[invocation_index()]); }
