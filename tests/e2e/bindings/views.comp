#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Words { uint words[]; };
layout(binding = 0) buffer Floats { float floats[]; };
layout(binding = 0) buffer Pairs { uvec2 pairs[]; };
layout(push_constant) uniform Values { layout(offset = 16) uint step; layout(offset = 4) float scale; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    words[2u * i] = 0u;
    floats[2u * i * step] = float(i) * scale;
    words[2u * i + 1u] = words[2u * i] + pairs.length();
    pairs[i] = pairs[i].yx;
}
