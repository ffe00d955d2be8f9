about: The only arithmetic on halves is a function of buffer operands.
buffers:
  terms: {type: f16vec3, count: 2, init: [[1, 5, 3], [4, 2, 6]]}
  least: {type: f16vec3, expect: [[1, 2, 3]]}
kernel: |
  void main() { least[0] = min(terms[0], terms[1]); }
