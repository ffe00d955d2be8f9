about: Atomic loads and stores move whole values, at each scope.
matrix:
  type: [uint, int64_t]
  memory:
    buffer: {cell: cells, storage: Buffer, scope: Device}
    shared: {cell: tile, storage: Shared, scope: Workgroup}
local: 32
buffers:
  a: {type: $type, init: "random($type, 1u)"}
  cells: {type: $type, ignore: true}
  result: {type: $type, expect: "a[i ^ 21u]"}
kernel: |
  #extension GL_KHR_memory_scope_semantics : require
  #define RELAXED gl_Scope$scope, gl_StorageSemanticsNone, gl_SemanticsRelaxed

  shared $type tile[32];

  void main() {
      uint i = invocation_index();
      atomicStore($cell[i], a[i], RELAXED);
      controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemantics$storage, gl_SemanticsAcquireRelease);
      result[i] = atomicLoad($cell[i ^ 21u], RELAXED);
  }
