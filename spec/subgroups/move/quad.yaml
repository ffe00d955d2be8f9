about: Quad operations stay within each run of four lanes.
matrix:
  operation:
    broadcast_0: subgroupQuadBroadcast(terms[i], 0u)
    broadcast_1: subgroupQuadBroadcast(terms[i], 1u)
    broadcast_2: subgroupQuadBroadcast(terms[i], 2u)
    broadcast_3: subgroupQuadBroadcast(terms[i], 3u)
    broadcast_chosen: subgroupQuadBroadcast(terms[i], gl_WorkGroupID.x)
    horizontal: subgroupQuadSwapHorizontal(terms[i])
    vertical: subgroupQuadSwapVertical(terms[i])
    diagonal: subgroupQuadSwapDiagonal(terms[i])
  shape:
    row: 128
    # A quad is not a square of the group.
    square: [16, 4]
local: $shape
groups: 4
buffers:
  terms: {type: uint, init: random(1u)}
  results:
    type: uint
    ignore: >-
      (subgroupBallot(true)[gl_SubgroupInvocationID / 32u] >> (gl_SubgroupInvocationID & 28u) & 15u)
      != 15u
    expect: $operation
kernel: |
  void main() {
      uint i = invocation_index();
      results[i] = $operation;
  }
