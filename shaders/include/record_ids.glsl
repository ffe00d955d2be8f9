// Each invocation stores its built-ins in its element of `ids`.
void main() {
    uint i = invocation_index();
    ids[i].global = gl_GlobalInvocationID;
    ids[i].local = gl_LocalInvocationID;
    ids[i].group = gl_WorkGroupID;
    ids[i].index = gl_LocalInvocationIndex;
}
