about: Each float function, over 2,048 operands whose sizes spread from 2^-12 to 2^7.
matrix:
  type:
    half: {T: float16_t, V: f16vec3, digits: 10, wide: 0}
    float: {T: float, V: vec3, digits: 23, wide: 0}
    double: {T: double, V: dvec3, digits: 23, wide: 1}
local: 64
groups: 32
buffers:
  seeds: {type: uint, init: i}
  results:
    type: Results
    reference: true
types:
  Results:
    of_add: $T
    of_subtract: $T
    of_multiply: $T
    of_divide: $T
    of_fma: $T
    of_chain: $T
    of_mod: $T
    of_fract: $T
    of_floor: $T
    of_ceil: $T
    of_trunc: $T
    of_round: $T
    of_round_even: $T
    of_abs: $T
    of_sign: $T
    of_min: $T
    of_max: $T
    of_clamp: $T
    of_mix: $T
    of_step: $T
    of_smoothstep: $T
    of_sqrt: $T
    of_inversesqrt: $T
    of_ldexp: $T
    of_frexp: $T
    of_modf: $T
    of_length: $T
    of_distance: $T
    of_dot: $T
    of_cross: $T
    of_normalize: $T
    of_reflect: $T
    of_refract: $T
    of_faceforward: $T
    of_from_integer: $T
    of_narrowed: $T
    of_radians: $T
    of_degrees: $T
    of_exp: $T
    of_exp2: $T
    of_log: $T
    of_log2: $T
    of_pow: $T
    of_sin: $T
    of_cos: $T
    of_tan: $T
    of_asin: $T
    of_acos: $T
    of_atan: $T
    of_atan2: $T
    of_sinh: $T
    of_cosh: $T
    of_tanh: $T
    of_asinh: $T
    of_acosh: $T
    of_atanh: $T
    of_pack_half: $T
    of_unorm: $T
kernel: |
  #define T $T
  uint state;
  // Each is exact, and from -1 to 1 but neither of those nor 0.
  T draw() {
      state = (state ^ state >> 15) * 0x2c1b3c6du + 0x297a2d39u;
      state = (state ^ state >> 12) * 0x297a2d39u;
      int digits = $digits;
      return T(float(int(state) >> (31 - digits) | 1) * uintBitsToFloat(uint(127 - digits) << 23));
  }
  T spread() { return T(float(draw()) * uintBitsToFloat((115u + state % 20u) << 23)); }
  void main() {
      uint i = invocation_index();
      state = seeds[i];
      T x = spread(), y = spread(), z = spread(), u = draw(), w;
      T a = T((float(abs(draw())) * 0.5 + 0.5) * uintBitsToFloat((115u + state % 20u) << 23));
      $V p = $V(x, y, z), q = $V(u, draw(), draw());
      int e;
      results[i].of_add = x + y;
      results[i].of_subtract = x - y;
      results[i].of_multiply = x * y;
      results[i].of_divide = x / y;
      results[i].of_fma = fma(x, y, z);
      results[i].of_chain = (x * y - z) * (x + z) / (a + T(1));
      results[i].of_mod = mod(x, y);
      results[i].of_fract = fract(x);
      results[i].of_floor = floor(x);
      results[i].of_ceil = ceil(x);
      results[i].of_trunc = trunc(x);
      results[i].of_round = round(x);
      results[i].of_round_even = roundEven(x);
      results[i].of_abs = abs(x);
      results[i].of_sign = sign(x);
      results[i].of_min = min(x, y);
      results[i].of_max = max(x, y);
      results[i].of_clamp = clamp(x, -a, a);
      results[i].of_mix = mix(x, y, u);
      results[i].of_step = step(x, y);
      results[i].of_smoothstep = smoothstep(T(-1), a + T(1), x);
      results[i].of_sqrt = sqrt(a);
      results[i].of_inversesqrt = inversesqrt(a);
      results[i].of_ldexp = ldexp(x, int(i % 41u) - 28);
      results[i].of_frexp = frexp(x, e) + T(e);
      results[i].of_modf = modf(x, w) - w;
      results[i].of_length = length(p);
      results[i].of_distance = distance(p, q);
      results[i].of_dot = dot(p, q);
      results[i].of_cross = cross(p, q).y;
      results[i].of_normalize = normalize(p).x;
      results[i].of_reflect = reflect(p, q).z;
      results[i].of_refract = refract(p, q, abs(u)).x;
      results[i].of_faceforward = faceforward(p, q, p.zxy).x;
      results[i].of_from_integer = T(int(i * 2654435761u) >> i % 32u);
      results[i].of_narrowed = T(float(x));
  #if !$wide
      results[i].of_radians = radians(x);
      results[i].of_degrees = degrees(x);
      results[i].of_exp = exp(x);
      results[i].of_exp2 = exp2(x);
      results[i].of_log = log(a);
      results[i].of_log2 = log2(a);
      results[i].of_pow = pow(a, u * T(4));
      results[i].of_sin = sin(u * T(3.14));
      results[i].of_cos = cos(u * T(3.14));
      results[i].of_tan = tan(u * T(1.5));
      results[i].of_asin = asin(u);
      results[i].of_acos = acos(u);
      results[i].of_atan = atan(x);
      results[i].of_atan2 = atan(x, y);
      results[i].of_sinh = sinh(x);
      results[i].of_cosh = cosh(x);
      results[i].of_tanh = tanh(x);
      results[i].of_asinh = asinh(x);
      results[i].of_acosh = acosh(a + T(1));
      results[i].of_atanh = atanh(u);
      results[i].of_pack_half = T(unpackHalf2x16(packHalf2x16(vec2(floor(x), i))).x);
      results[i].of_unorm = T(unpackUnorm4x8(i).x + unpackSnorm2x16(i * 40503u).x);
  #endif
  }
