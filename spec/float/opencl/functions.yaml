about: One of OpenCL C's own float functions is as accurate as its table promises.
matrix:
  function:
    pow: {call: "pow(fabs(x), y)", value: "pow(abs(double(a[i])), double(b[i]))", ulps: 16, needs: true}
    pown: {call: "pown(x, 3)", value: "double(a[i]) * double(a[i]) * double(a[i])", ulps: 16, needs: true}
    rootn: {call: "rootn(x, 5)", value: "sign(double(a[i])) * pow(abs(double(a[i])), 0.2lf)", ulps: 16, needs: true}
    cbrt: {call: cbrt(x), value: "sign(double(a[i])) * pow(abs(double(a[i])), 1.0lf / 3.0lf)", ulps: "device.full_profile ? 2 : 4", needs: true}
    hypot: {call: "hypot(x * 0x1p100f, y * 0x1p100f)", value: "length(dvec2(double(a[i]), double(b[i]))) * exp2(100.0lf)", ulps: 4, needs: true}
    exp10: {call: exp10(x), value: "pow(10.0lf, double(a[i]))", ulps: "device.full_profile ? 3 : 4", needs: true}
    expm1: {call: expm1(x * 0x1p-10f), value: "exp(double(a[i]) / 1024.0lf) - 1.0lf", ulps: "device.full_profile ? 3 : 4", needs: true}
    log10: {call: log10(fabs(x)), value: "log(abs(double(a[i]))) / log(10.0lf)", ulps: "device.full_profile ? 3 : 4", needs: true}
    log1p: {call: log1p(x * 0x1p-10f), value: "log(1.0lf + double(a[i]) / 1024.0lf)", ulps: "device.full_profile ? 2 : 4", needs: true}
    sinpi: {call: sinpi(x), value: "sin(double(a[i]) * acos(-1.0lf))", ulps: 4, needs: true}
    sin_large: {call: sin(x * 0x1p40f), value: "sin(double(a[i]) * 1099511627776.0lf)", ulps: 4, needs: true}
    fma: {call: "fma(x, y, -product[i])", value: "double(a[i]) * double(b[i]) - double(product[i])", ulps: 0, needs: true}
    fmod: {call: "fmod(x, y)", value: "double(a[i]) - double(b[i]) * trunc(double(a[i]) / double(b[i]))", ulps: 0, needs: true}
    remainder: {call: "remainder(x, y)", value: "double(a[i]) - double(b[i]) * roundEven(double(a[i]) / double(b[i]))", ulps: 0, needs: true}
    round_away: {call: round(floor(x) + 0.5f), value: "double(a[i]) < 0.0lf ? floor(double(a[i])) : floor(double(a[i])) + 1.0lf", ulps: 0, needs: true}
    copysign: {call: "copysign(x, y)", value: "abs(double(a[i])) * sign(double(b[i]))", ulps: 0, needs: true}
    fdim: {call: "fdim(x, y)", value: "max(double(a[i]) - double(b[i]), 0.0lf)", ulps: "device.round_nearest ? 0.5 : 1.0", needs: true}
    nextafter: {call: "nextafter(x, 0.0f)", value: "intBitsToFloat(floatBitsToInt(a[i]) - 1)", ulps: 0, needs: true}
    fmin_nan: {call: "fmin(x, nan(as_uint(y))) + fmax(nan(as_uint(y)), x)", value: "2.0lf * double(a[i])", ulps: 0, needs: true}
    length: {call: "length((float2)(x, y) * 0x1p100f)", value: "length(dvec2(double(a[i]), double(b[i]))) * exp2(100.0lf)", ulps: 3.75, needs: device.full_profile}
# The embedded profile leaves the accuracy of length open.
requires: $needs
local: 64
groups: 4
buffers:
  a: {type: float, init: "uniform(1u, -9.0, 9.0)"}
  b: {type: float, init: "uniform(2u, -4.0, 4.0)"}
  product: {type: float, init: "rounded(a[i] * b[i])"}
  result: {type: float, expect: float($value), tolerance: {ulp: $ulps}}
opencl_c: |
  kernel void test(global float *a, global float *b, global float *product, global float *result)
  {
      size_t i = get_global_id(0);
      float x = a[i], y = b[i];
      result[i] = $call;
  }
