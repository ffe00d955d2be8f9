about: When many invocations update few floats, and only some of a subgroup take part, no update is lost.
matrix:
  operation:
    Add: {next: "cell + terms[k]"}
    Min: {next: "min(cell, terms[k])"}
    Max: {next: "max(cell, terms[k])"}
  type: [float16_t, float, double]
  memory:
    buffer: {cell: "cells[3u * gl_WorkGroupID.x + n % 3u]", before: "", after: ""}
    shared:
      cell: tile[n % 3u]
      before: "if (n < 3u) $cell = cells[3u * gl_WorkGroupID.x + n]; barrier();"
      after: "barrier(); if (n < 3u) cells[3u * gl_WorkGroupID.x + n] = $cell;"
local: 90
groups: 4
buffers:
  terms: {type: $type, init: $type(int(random(1u) % 61u) - 30) * $type(0.5)}
  cells:
    type: $type
    count: 12
    init: $type(0.5)
    expect: "fold(k, i / 3u * 90u, i / 3u * 90u + 90u, cell, cells[i], k % 3u == i % 3u && k % 5u != 0u ? $next : cell)"
kernel: |
  #extension GL_EXT_shader_atomic_float : require
  #extension GL_EXT_shader_atomic_float2 : require
  shared $type tile[3];

  void main() {
      uint n = gl_LocalInvocationIndex;
      $before
      if (n % 5u != 0u)
          atomic$operation($cell, terms[invocation_index()]);
      $after
  }
