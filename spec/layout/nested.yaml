about: One member deep in nested structs and arrays is read and written, and all the others stay.
matrix:
  member:
    first: {path: tag, change: {tag: 7}}
    inner_vector: {path: inner.direction.z, change: {inner: {direction: "uvec3(trees[i].inner.direction.xy, 7)"}}}
    inner_last: {path: inner.weight, change: {inner: {weight: 7}}}
    after_struct: {path: mark, change: {mark: 7}}
    scalar_array: {path: "words[i % 3u]", change: {words: "j == i % 3u ? 7u : trees[i].words[j]"}}
    array_of_arrays:
      path: grid[i % 2u][i % 3u].y
      change: {grid: "uvec2(trees[i].grid[j / 3u][j % 3u].x, j == i % 2u * 3u + i % 3u ? 7u : trees[i].grid[j / 3u][j % 3u].y)"}
    array_of_structs:
      path: leaves[i % 2u].weight
      change: {leaves: "Leaf(trees[i].leaves[j].size, trees[i].leaves[j].direction, j == i % 2u ? 7u : trees[i].leaves[j].weight)"}
    last: {path: end, change: {end: 7}}
  layout: [std430, std140, scalar, opencl]
local: 6
groups: 2
types:
  Leaf: {size: uint, direction: uvec3, weight: uint}
  Tree: {tag: uint, inner: Leaf, mark: uint, words: "uint[3]", grid: "uvec2[2][3]", leaves: "Leaf[2]", end: uint}
buffers:
  trees:
    type: Tree
    layout: $layout
    init:
      tag: random(1u)
      inner: Leaf(random(2u), random(uvec3, 3u), random(4u))
      mark: random(5u)
      words: random(10u + j)
      grid: random(uvec2, 20u + j)
      leaves: Leaf(random(30u + j), random(uvec3, 40u + j), random(50u + j))
      end: random(6u)
    expect: $change
  loaded: {type: uint, expect: "trees[i].$path"}
kernel: |
  void main() {
      uint i = invocation_index();
      loaded[i] = trees[i].$path;
      trees[i].$path = 7u;
  }
