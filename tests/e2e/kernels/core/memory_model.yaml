about: Scoped atomics, barriers and coherent accesses of the Vulkan memory model order memory.
local: 8
buffers:
  flags: {type: uint, init: 0u, expect: i + 1u}
  passed: {type: uvec2, qualifiers: [coherent], expect: 'uvec2(i, 3u)'}
  seen: {type: uvec3, expect: 'uvec3(7u - i, 3u, 8u - i)'}
kernel: |
  #pragma use_vulkan_memory_model
  #extension GL_KHR_memory_scope_semantics : require

  void main() {
      uint i = invocation_index();
      passed[i] = uvec2(i, 3u);
      atomicStore(flags[i], i + 1u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
      controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer,
                     gl_SemanticsAcquireRelease);
      seen[i].z = atomicLoad(flags[7u - i], gl_ScopeDevice, gl_StorageSemanticsBuffer,
                             gl_SemanticsAcquire);
      seen[i].xy = passed[7u - i];
  }
