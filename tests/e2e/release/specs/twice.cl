/*!
[config]
name: Twice
kernel_name: twice

[test]
name: of four
arg_out: 0 buffer int[1] 8
arg_in: 1 int 4
!*/

kernel void twice(global int *out, int in) { out[0] = 2 * in; }
