about: Adds integer arithmetic, and elements after the first.
buffers:
  terms: {type: uint, count: 3, init: [6, 7, 100]}
  result: {type: uint, expect: 142}
kernel: |
  void main() { result[0] = terms[0] * terms[1] + terms[2]; }
