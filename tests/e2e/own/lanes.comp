#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 32) in;
layout(binding = 0) writeonly buffer Ranks { uint ranks[]; };
layout(binding = 1) buffer Idle { vec4 idle[]; };
layout(push_constant) uniform Values { uint step; };

void main() { ranks[gl_GlobalInvocationID.x] = subgroupExclusiveAdd(step); }
