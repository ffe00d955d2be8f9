about: A loop of compare-and-swap applies every invocation's update exactly once.
matrix:
  type: [uint, uint64_t]
  memory:
    buffer: {cell: "total[0]"}
    shared: {cell: product}
local: 32
groups: 4
buffers:
  factors: {type: $type, init: "random($type, 1u) | $type(1)"}
  total: {type: $type, count: 1, init: 1, expect: "fold(k, 0u, invocations, p, $type(1), p * factors[k])"}
kernel: |
  #define MULTIPLY(cell, factor) \
      for ($type seen = $type(1), guess = $type(0); seen != guess;) { \
          guess = seen; \
          seen = atomicCompSwap(cell, guess, guess * factor); \
      }

  shared $type product;

  void main() {
      if (gl_LocalInvocationIndex == 0u)
          product = $type(1);
      barrier();
      MULTIPLY($cell, factors[invocation_index()])
      barrier();
      if (gl_LocalInvocationIndex == 0u)
          MULTIPLY(total[0], product)
  }
