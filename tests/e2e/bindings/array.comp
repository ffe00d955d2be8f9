#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Part { uint words[]; } parts[3];
layout(binding = 1) writeonly buffer Sums { uint sums[]; };
layout(push_constant) uniform Values { uint count; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint sum = 0u;
    for (uint n = 0u; n < count; n++)
        sum = sum * 100u + parts[n].words[parts[n].words.length() - 1u - i];
    sums[i] = sum;
    barrier();
    atomicAdd(parts[count - 1u].words[0], parts[0].words[i]);
}
