about: A store through a swizzle puts each component in its place and leaves the others.
matrix:
  type: {uint: uvec, int16: i16vec, double: dvec}
  mask:
    zx: {from: yw, after: "new[i].w, old[i].y, new[i].y, old[i].w"}
    yz: {from: xy, after: "old[i].x, new[i].xy, old[i].w"}
    wxy: {from: zzx, after: "new[i].zx, old[i].z, new[i].z"}
    wzyx: {from: yzwx, after: "new[i].xwzy"}
local: 9
buffers:
  new: {type: "${type}4", init: "random(${type}4, 1u)"}
  old: {type: "${type}4", init: "random(${type}4, 2u)", expect: "${type}4($after)"}
kernel: |
  void main() { old[invocation_index()].$mask = new[invocation_index()].$from; }
