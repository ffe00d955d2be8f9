/* The sum of each row. A comment may speak of another
#version 310 es
*/
#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const bool SQUARE = false;
layout(constant_id = 7) const int BIAS = 100;
layout(push_constant) uniform Shape { uint unread; uint columns; vec2 gain; } shape;
layout(set = 0, binding = 0) readonly buffer Source { ELEMENT source[]; };
layout(set = 2, binding = 3) writeonly buffer Result { float sums[]; };
layout(set = 1, binding = 0) buffer Idle { uint idle[]; };

#include "term.glsl"

shared float partial[gl_WorkGroupSize.x];

void main() {
    uint lane = gl_LocalInvocationID.x;
    partial[lane] = 0.0;
    for (uint column = lane; column < shape.columns; column += gl_WorkGroupSize.x)
        partial[lane] += term(float(source[gl_WorkGroupID.x * shape.columns + column]));
    barrier();
    if (lane != 0u)
        return;
    float sum = float(BIAS);
    for (uint n = 0u; n < gl_WorkGroupSize.x; n++)
        sum += partial[n];
    sums[gl_WorkGroupID.x] = sum * shape.gain.y;
}
