about: Dot products of 256 terms, whose second half all but cancels the first.
local: 64
buffers:
  rows:
    type: float
    count: 64 * 256
    init: float((i / 256u * 128u + i % 128u) * 2654435761u >> 12) / 1048576.0
  weights:
    type: float
    count: 256
    init: "i < 128u ? 1.0 + float(i) / 512.0 : -1.0 - float(i - 128u) / 512.0 + float(i % 3u) / 2048.0"
  products: {type: float, reference: true}
kernel: |
  void main() {
      uint i = invocation_index();
      float sum = 0.0;
      for (uint n = 0u; n < 256u; n++)
          sum += rows[i * 256u + n] * weights[n];
      products[i] = sum;
  }
