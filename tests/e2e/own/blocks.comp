#version 450
#extension GL_EXT_scalar_block_layout : require
struct Pair { uint key; vec3 place; };
layout(local_size_x = 2, local_size_y = 2) in;
layout(binding = 4) uniform Settings { float weights[2]; uint shift; } settings;
layout(binding = 1, scalar) readonly buffer Pairs { Pair pairs[4]; };
layout(binding = 2) buffer Queue { uint taken; vec2 items[]; } queue;
layout(binding = 3) buffer Total { uint total; };
layout(push_constant) uniform Values { Pair extra; layout(row_major) mat2 turn; uint steps[2]; };

void main() {
    uint i = gl_LocalInvocationIndex;
    atomicAdd(queue.taken, 1u);
    atomicAdd(total, (pairs[i].key << settings.shift) + steps[1]);
    queue.items[i] = turn[1] * settings.weights[1] + pairs[i].place.z + extra.place.y;
}
