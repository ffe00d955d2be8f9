about: A precise product is rounded before it is added to.
local: 4
buffers:
  # The square is 1 + 2^-12 + 2^-26, so all that a fused operation would add is the last term.
  x: {type: vec2, init: 'vec2(1.0001220703125, -1.000244140625)'}
  rest: {type: float, satisfies: 'final(rest)[i] == 0.0 || final(rest)[i] == exp2(-23.0)'}
kernel: |
  void main() {
      uint i = invocation_index();
      precise float sum = x[i].x * x[i].x + x[i].y;
      rest[i] = sum;
  }
