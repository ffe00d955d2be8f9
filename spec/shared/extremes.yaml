about: A strided pass and then a tree in shared memory find the least and the greatest together.
matrix:
  type: [float, int]
  tree:
    widening: {steps: "uint gap = 1; gap < SIZE; gap += gap", joins: "ID % (2 * gap) == 0 && ID + gap < SIZE"}
    narrowing: {steps: "uint gap = 128; gap > 0; gap /= 2", joins: "ID < gap && ID + gap < SIZE"}
  local: [100, 256]
local: $local
values:
  many: {type: uint, value: 1000}
buffers:
  samples: {type: $type, count: many, init: "$type(int(random(7u) % 100000u) - 50000)"}
  ends:
    type: $type
    count: 2
    expect: "fold(k, 1u, many, end, samples[0], i == 0u ? min(end, samples[k]) : max(end, samples[k]))"
# OpenCL has a kernel of its own, whose group size is not a constant.
kernel: |
  #define ID gl_LocalInvocationIndex
  #define SIZE gl_WorkGroupSize.x
  shared $type lows[256], highs[256];

  void main() {
      $type low = 1000000, high = -1000000;
      for (uint k = ID; k < many; k += SIZE) {
          low = min(low, samples[k]);
          high = max(high, samples[k]);
      }
      lows[ID] = low;
      highs[ID] = high;
      barrier();
      for ($steps) {
          if ($joins) {
              lows[ID] = min(lows[ID], lows[ID + gap]);
              highs[ID] = max(highs[ID], highs[ID + gap]);
          }
          barrier();
      }
      if (ID == 0u) {
          ends[0] = lows[0];
          ends[1] = highs[0];
      }
  }
opencl_c: |
  #define ID get_local_id(0)
  #define SIZE get_local_size(0)

  kernel void test(global const $type *samples, global $type *ends, uint many)
  {
      local $type lows[256], highs[256];
      $type low = 1000000, high = -1000000;
      for (uint k = ID; k < many; k += SIZE) {
          low = min(low, samples[k]);
          high = max(high, samples[k]);
      }
      lows[ID] = low;
      highs[ID] = high;
      barrier(CLK_LOCAL_MEM_FENCE);
      for ($steps) {
          if ($joins) {
              lows[ID] = min(lows[ID], lows[ID + gap]);
              highs[ID] = max(highs[ID], highs[ID + gap]);
          }
          barrier(CLK_LOCAL_MEM_FENCE);
      }
      if (ID == 0) {
          ends[0] = lows[0];
          ends[1] = highs[0];
      }
  }
