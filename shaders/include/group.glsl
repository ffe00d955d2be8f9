// For kernels whose groups lie along x and give each invocation one element, group after group.
const uint size = gl_WorkGroupSize.x * gl_WorkGroupSize.y * gl_WorkGroupSize.z;

uint own_element() { return gl_WorkGroupID.x * size + gl_LocalInvocationIndex; }
