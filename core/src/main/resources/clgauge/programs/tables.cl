// Program-scope __constant arrays of scalars, vectors and structs, which compilers have often laid out wrongly.

/*!
[config]
name: tables
global_size: 8 0 0

[test]
name: constant arrays of structs
kernel_name: structs
arg_in: 0 int 2
arg_in: 1 buffer int[8] 6 3 7 0 2 5 1 4
arg_out: 2 buffer int4[32] 102 31 132 -3 99 42 -30 -8 97 100000 -2 2 103 8 -182 16 102 31 132 -3 99 42 -30 -8 98 \
    -7 12 6 100 0 56 33 102 31 132 -3 99 42 -30 -8 99 42 -30 -8 104 123456 240 66 102 31 132 -3 99 42 -30 -8 100 0 \
    56 33 97 100000 -2 2 102 31 132 -3 99 42 -30 -8 101 -65536 -90 0 99 42 -30 -8 102 31 132 -3 99 42 -30 -8 102 31 \
    132 -3 102 31 132 -3 102 31 132 -3 99 42 -30 -8 103 8 -182 16 98 -7 12 6 102 31 132 -3 99 42 -30 -8 104 123456 \
    240 66 101 -65536 -90 0

[test]
name: constant arrays of scalars
kernel_name: scalars
arg_in: 0 int 2
arg_in: 1 buffer int[8] 6 3 7 0 2 5 1 4
arg_out: 2 buffer long[32] 203 5000000024 1099511627787 -8999999801 203 5000000024 242 -34359730048 203 \
    5000000024 5000000024 -503 203 5000000024 -34359730048 1099511627787 203 5000000024 30 5000000024 203 5000000024 \
    203 203 203 5000000024 -8999999801 242 203 5000000024 -503 30

[test]
name: constant arrays of vectors
kernel_name: vectors
arg_in: 0 int 2
arg_in: 1 buffer int[8] 6 3 7 0 2 5 1 4
arg_out: 2 buffer int4[32] -10 35 23 24 5 5 11 12 101 -198 3 4 24 26 -27 28 -10 35 23 24 5 5 11 12 -4 8 -7 8 83 \
    66 15 -16 -10 35 23 24 5 5 11 12 5 5 11 12 529 630 31 -32 -10 35 23 24 5 5 11 12 83 66 15 -16 101 -198 3 4 -10 \
    35 23 24 5 5 11 12 17 32785 19 20 5 5 11 12 -10 35 23 24 5 5 11 12 -10 35 23 24 -10 35 23 24 -10 35 23 24 5 5 11 \
    12 24 26 -27 28 -4 8 -7 8 -10 35 23 24 5 5 11 12 529 630 31 -32 17 32785 19 20
!*/

#ifndef SALT
#define SALT 1000000
#endif
#define ID ((int)get_global_id(0) + (get_global_id(0) == SALT))

// Mixed sizes, so that the compiler has to pad it.
typedef struct {
    char tag;
    int weight;
    short pair[2];
    float scale;
} Entry;

__constant uchar BYTES[8] = {7, 255, 0, 128, 31, 64, 200, 1};
__constant long LONGS[8] = {1L << 40, -3, 5000000000L, -(1L << 35), 0, 77, -9000000001L, 12};
__constant float FLOATS[8] = {0.5f, -1.25f, 3.0f, 1024.0f, -0.125f, 7.75f, 0.0f, -64.5f};

__constant int4 QUADS[8] = {
    (int4)(1, 2, 3, 4),      (int4)(-5, 6, -7, 8),    (int4)(9, 10, 11, 12),   (int4)(13, -14, 15, -16),
    (int4)(17, 18, 19, 20),  (int4)(-21, 22, 23, 24), (int4)(25, 26, -27, 28), (int4)(29, 30, 31, -32)};
// No three-lane vectors: NVIDIA's driver 580 miscompiles constant arrays of them, and this program has to run everywhere.
__constant short2 PAIRS[8] = {
    (short2)(100, -200), (short2)(1, 2),   (short2)(-4, -5), (short2)(70, 80),
    (short2)(0, 32767),  (short2)(11, 13), (short2)(-1, 0),  (short2)(500, 600)};

__constant Entry ENTRIES[8] = {
    {'a', 100000, {1, -2}, 0.5f},  {'b', -7, {3, 4}, 1.5f},     {'c', 42, {-5, 6}, -2.0f}, {'d', 0, {7, 8}, 8.25f},
    {'e', -65536, {9, -10}, 0.0f}, {'f', 31, {11, 12}, -0.75f}, {'g', 8, {-13, 14}, 4.0f}, {'h', 123456, {15, 16}, 16.5f}};

// Each kernel reads its tables in four ways: by a constant, an argument, the work-item's id, and through a buffer.
#define FOUR_WAYS(READ) \
    out[4 * ID] = READ(5); \
    out[4 * ID + 1] = READ(argument); \
    out[4 * ID + 2] = READ(ID); \
    out[4 * ID + 3] = READ(indices[ID]);

#define SCALARS(i) (BYTES[i] + LONGS[i] + (long)(FLOATS[i] * 8))
#define VECTORS(i) (QUADS[i] + (int4)(convert_int2(PAIRS[i]), 0, 0))
#define STRUCTS(i) (int4)(ENTRIES[i].tag, ENTRIES[i].weight, ENTRIES[i].pair[0] * ENTRIES[i].pair[1], (int)(ENTRIES[i].scale * 4))

kernel void structs(int argument, global const int* indices, global int4* out) {
    FOUR_WAYS(STRUCTS)
}

kernel void scalars(int argument, global const int* indices, global long* out) {
    FOUR_WAYS(SCALARS)
}

kernel void vectors(int argument, global const int* indices, global int4* out) {
    FOUR_WAYS(VECTORS)
}
