// The smallest useful program: its build time is the driver's fixed cost.

/*!
[config]
name: tiny

[test]
name: scale and add
kernel_name: scale_add
global_size: 8 0 0
arg_in: 0 buffer int[8] 3 -1 4 -1 5 -9 2 6
arg_in: 1 int 7
arg_out: 2 buffer int[8] 21 -6 30 -4 39 -58 20 49
!*/

#ifndef SALT
#define SALT 1000000
#endif

kernel void scale_add(global const int* in, int factor, global int* out) {
    int id = get_global_id(0);
    out[id] = in[id] * factor + id + (id == SALT);
}
