// This launch is over the device's group count limit, so it runs in pieces.
uvec3 crosslane_group() { return gl_WorkGroupID + crosslane_first_group; }
uvec3 crosslane_global() { return gl_GlobalInvocationID + crosslane_first_group * gl_WorkGroupSize; }
#define gl_WorkGroupID crosslane_group()
#define gl_GlobalInvocationID crosslane_global()
#define gl_NumWorkGroups crosslane_group_count
