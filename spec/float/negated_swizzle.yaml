about: Two components of a vector are picked and negated, and each invocation keeps its own.
matrix:
  type: [vec4, f16vec4]
  place:
    alone: {between: ""}
    between_barriers: {between: "barrier();"}
local: 64
buffers:
  vectors: {type: $type, init: "$type(i + 1u, 100, 200, 300)"}
  result: {type: float, expect: -float(i + 1u)}
kernel: |
  void main() {
      uint i = invocation_index();
      $between
      float kept = vec2(-vectors[i].wx).y;
      $between
      result[i] = kept;
  }
