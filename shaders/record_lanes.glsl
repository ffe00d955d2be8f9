#undef main
// Expectations are judged against the subgroups that really ran.
void main() {
    uint record = 3u * invocation_index();
    crosslane_lanes[record] = gl_SubgroupID;
    crosslane_lanes[record + 1u] = gl_SubgroupInvocationID;
    crosslane_lanes[record + 2u] = gl_SubgroupSize;
    crosslane_main();
}
