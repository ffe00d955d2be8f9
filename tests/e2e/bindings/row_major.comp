#version 450
layout(local_size_x = 4) in;
layout(set = 1, binding = 0, row_major) readonly buffer Source { mat2x3 source[]; };
layout(set = 0, binding = 0, row_major) writeonly buffer Target { mat3x2 target[]; };
layout(set = 2, binding = 5) writeonly buffer Picked { float picked[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    target[i] = transpose(source[i]);
    vec3 column = source[i][i % 2u];
    picked[i] = column.y + 1000.0 * source[i][1][i % 3u];
}
