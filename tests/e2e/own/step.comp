#version 450
layout(local_size_x = 4) in;
layout(binding = 0) readonly buffer From { uint before[]; };
layout(binding = 1) writeonly buffer To { uint after[]; };
layout(push_constant) uniform Values { uint term; };

void main() { after[gl_GlobalInvocationID.x] = before[gl_GlobalInvocationID.x] * FACTOR + term; }
