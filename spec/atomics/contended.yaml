about: When many invocations update few cells, no update is lost, though none looks at what is returned.
matrix:
  operation:
    Add: {start: 5, term: "random($type, 1u)", next: "cell + terms[k]"}
    Min: {start: $greatest, term: "random($type, 1u)", next: "min(cell, terms[k])"}
    Max: {start: 0, term: "random($type, 1u)", next: "max(cell, terms[k])"}
    And: {start: ~$type(0), term: ~($type(1) << i % 96u / 3u * ($bits / 32u)), next: "cell & terms[k]"}
    Or: {start: 0, term: $type(1) << i % 96u / 3u * ($bits / 32u), next: "cell | terms[k]"}
    Xor: {start: 5, term: "random($type, 1u)", next: "cell ^ terms[k]"}
  type:
    uint: {bits: 32u, greatest: ~0u}
    int64_t: {bits: 64u, greatest: ~0ul >> 1}
  memory:
    buffer: {cell: "cells[3u * gl_WorkGroupID.x + n % 3u]", before: "", after: ""}
    shared:
      cell: tile[n % 3u]
      before: "if (n < 3u) $cell = cells[3u * gl_WorkGroupID.x + n]; barrier();"
      after: "barrier(); if (n < 3u) cells[3u * gl_WorkGroupID.x + n] = $cell;"
local: 90
groups: 4
buffers:
  terms: {type: $type, init: $term}
  cells:
    type: $type
    count: 12
    init: $start
    expect: "fold(k, i / 3u * 90u, i / 3u * 90u + 90u, cell, cells[i], k % 3u == i % 3u ? $next : cell)"
kernel: |
  shared $type tile[3];

  void main() {
      uint n = gl_LocalInvocationIndex;
      $before
      atomic$operation($cell, terms[invocation_index()]);
      $after
  }
