// The host defines IS_<form>, VECTOR and WIDTH. DOT adds the products of two words' signed bytes to the first word.
#if defined(IS_dp4a)
int dot_add(int x, int weights) {
    int sum;
    asm("dp4a.s32.s32 %0, %1, %2, %1;" : "=r"(sum) : "r"(x), "r"(weights));
    return sum;
}
#define DOT(x, weights) dot_add(x, weights)
#elif defined(IS_sdot4)
#define DOT(x, weights) __builtin_amdgcn_sdot4(x, weights, x, false)
#elif defined(IS_sudot4)
#define DOT(x, weights) __builtin_amdgcn_sudot4(true, x, true, weights, x, false)
#elif defined(IS_cl_khr_integer_dot_product)
#define DOT(x, weights) (x + dot_4x8packed_ss_int(as_uint(x), as_uint(weights)))
#elif defined(IS_cl_arm_integer_dot_product_accumulate_int8)
#pragma OPENCL EXTENSION cl_arm_integer_dot_product_accumulate_int8 : enable
#define DOT(x, weights) arm_dot_acc(as_char4(x), as_char4(weights), x)
#else
#define BYTE(word, which) (((word) << (24 - 8 * which)) >> 24)
#define PRODUCT(x, weights, which) BYTE(x, which) * BYTE(weights, which)
#define DOT(x, weights) (x + PRODUCT(x, weights, 0) + PRODUCT(x, weights, 1) + PRODUCT(x, weights, 2) + PRODUCT(x, weights, 3))
#endif

#define CHAINS 8

kernel void dot_product(global uint* totals, int rounds, int weights) {
    union {
        VECTOR chains[CHAINS];
        int lanes[CHAINS * WIDTH];
    } x;
#pragma unroll
    for (int lane = 0; lane < CHAINS * WIDTH; lane++) {
        x.lanes[lane] = (int)(get_global_id(0) % 16) + lane;
    }
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int step = 0; step < 32 * CHAINS; step++) {
            x.chains[step % CHAINS] = DOT(x.chains[step % CHAINS], weights);
        }
    }
    uint sum = 0;
#pragma unroll
    for (int lane = 0; lane < CHAINS * WIDTH; lane++) {
        sum += x.lanes[lane];
    }
    totals[get_global_id(0)] += sum;
}
