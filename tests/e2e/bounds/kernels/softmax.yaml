about: A softmax over each group, by trees in shared memory.
local: 64
groups: 8
buffers:
  logits: {type: float, init: float(i * 2654435761u >> 16) / 4096.0 - 8.0}
  shares: {type: float, reference: true}
kernel: |
  shared float tree[64];
  float reduce(float value, bool adds) {
      uint own = gl_LocalInvocationIndex;
      barrier();
      tree[own] = value;
      for (uint half_width = 32u; half_width > 0u; half_width /= 2u) {
          barrier();
          if (own < half_width) {
              float other = tree[own + half_width];
              tree[own] = adds ? tree[own] + other : max(tree[own], other);
          }
      }
      barrier();
      return tree[0];
  }
  void main() {
      uint i = invocation_index();
      float weight = exp(logits[i] - reduce(logits[i], false));
      shares[i] = weight / reduce(weight, true);
  }
