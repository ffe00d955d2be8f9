about: A float keeps its value when widened, and becomes one of the two around it when narrowed; on OpenCL the one that the device's rounding mode gives.
matrix:
  # Without cl_khr_fp16, OpenCL gets a conversion to half that names its rounding.
  conversion:
    half_to_float: {from: f16vec4, scalar: float, to: vec, range: 12.0, nearest: device.round_nearest}
    half_to_double: {from: f16vec4, scalar: double, to: dvec, range: 12.0, nearest: device.opencl}
    float_to_double: {from: vec4, scalar: double, to: dvec, range: 120.0, nearest: device.opencl}
    float_to_half: {from: vec4, scalar: float16_t, to: f16vec, range: 12.0, nearest: (device.round_nearest16 || device.opencl && !device.float16)}
    double_to_half: {from: dvec4, scalar: float16_t, to: f16vec, range: 12.0, nearest: (device.round_nearest16 || device.opencl && !device.float16)}
    double_to_float: {from: dvec4, scalar: float, to: vec, range: 120.0, nearest: device.round_nearest}
local: 64
groups: 4
buffers:
  a:
    type: $from
    init: >-
      rounded($from(uniform(1u, dvec4(1, -2, 1, -2), dvec4(2, -1, 2, -1)) *
                    ldexp(1.0lf, int(uniform(2u, -$range, $range)))))
  result:
    type: ${to}4
    expect: ${to}4(a[i])
    tolerance:
      ulp: "vec4(notEqual(rounded(${to}4(a[i])), ${to}4(a[i]))) * ($nearest ? 0.5 : 1.0)"
    # OpenCL's only other rounding mode is toward zero.
    satisfies: "!device.opencl || $nearest || all(lessThanEqual(abs(final(result)[i]), abs(a[i])))"
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = ${to}4($scalar(a[i].x), ${to}3(a[i].yzw));
  }
