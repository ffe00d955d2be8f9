about: Each way to write a barrier orders the memory that it names, for reads after writes and writes after reads.
matrix:
  barrier:
    plain: {array: tile, code: barrier()}
    shared_group: {array: tile, code: "groupMemoryBarrier(); barrier()"}
    shared_all: {array: tile, code: "memoryBarrier(); barrier()"}
    buffer_group: {array: scratch, code: "groupMemoryBarrier(); barrier()"}
    buffer_all: {array: scratch, code: "memoryBarrier(); barrier()"}
    shared_scoped: {array: tile, code: "controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquireRelease)"}
    buffer_scoped: {array: scratch, code: "controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease)"}
local: 100
buffers:
  source: {type: uint, init: random(1u)}
  scratch: {type: uint, qualifiers: [coherent], ignore: true}
  result: {type: uint, expect: "source[(i + 68u) % 100u] + 1u"}
kernel: |
  #extension GL_KHR_memory_scope_semantics : require

  shared uint tile[100];

  void main() {
      uint i = invocation_index();
      $array[i] = source[i];
      $code;
      uint seen = $array[(i + 67u) % 100u];
      $code;
      $array[i] = seen + 1u;
      $code;
      result[i] = $array[(i + 1u) % 100u];
  }
