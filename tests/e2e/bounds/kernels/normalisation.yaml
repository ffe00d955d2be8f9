about: Each row less its mean, over its standard deviation.
local: 16
buffers:
  rows: {type: float, count: 16 * 64, init: float(i * 2654435761u >> 12) / 65536.0 - 6.0}
  scores: {type: float, count: 16 * 64, reference: true}
kernel: |
  void main() {
      uint first = invocation_index() * 64u;
      float sum = 0.0, squares = 0.0;
      for (uint n = 0u; n < 64u; n++)
          sum += rows[first + n];
      float mean = sum * (1.0 / 64.0);
      for (uint n = 0u; n < 64u; n++)
          squares += (rows[first + n] - mean) * (rows[first + n] - mean);
      float scale = inversesqrt(squares * (1.0 / 64.0) + 1e-5);
      for (uint n = 0u; n < 64u; n++)
          scores[first + n] = (rows[first + n] - mean) * scale;
  }
