about: Names that mean something else in OpenCL C keep their meaning from GLSL.
local: 4
types:
  size_t: {global: int, x: int, at: int, NAN: int}
values:
  constant: {type: int, value: 3}
buffers:
  half4: {type: size_t, layout: opencl, init: {global: i, x: 1, at: 2, NAN: 4}}
  local: {type: int, expect: 'int(i) + 7 + 3 * 5 + 6 + 8 + 9 + 10 + 4'}
kernel: |
  int private = 5;
  int select(int M_PI) { return M_PI * private; }
  int select(float uchar) { return int(uchar); }
  int kernel_main(int as_int) { return as_int; }

  void main() {
      int get_global_id = int(invocation_index());
      size_t t1 = half4[get_global_id];
      int t2 = 8, param = 9, float4 = 10, glsl_local_index = int(gl_LocalInvocationIndex);
      int local_bytes = local.length();
      int sum = t1.global + t1.x + t1.at + t1.NAN + select(constant) + select(6.5);
      {
          int sum = kernel_main(t2) + param + float4 + local_bytes;
          local[glsl_local_index] = sum;
      }
      local[get_global_id] += sum;
  }
