// The host defines IS_<type>, SCALAR, VECTOR and WIDTH.
#ifdef IS_double
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef IS_half
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

typedef union {
    VECTOR whole;
    SCALAR lanes[WIDTH];
} Lanes;

// Eight chains keep a CPU's pipelines full. The compiler may fuse each line into one instruction.
#define EACH_CHAIN(DO, with) DO(0, with) DO(1, with) DO(2, with) DO(3, with) DO(4, with) DO(5, with) DO(6, with) DO(7, with)
#define DECLARE(chain, start) VECTOR x##chain = start + (SCALAR)(chain * WIDTH);
#define STEP(chain, addend) x##chain = x##chain * factor + addend;
#define COLLECT(chain, sum) \
    values.whole = x##chain; \
    for (int lane = 0; lane < WIDTH; lane++) { \
        sum += (uint)values.lanes[lane]; \
    }
#define UP_AND_DOWN EACH_CHAIN(STEP, up) EACH_CHAIN(STEP, down)
#define FIVE_TIMES(code) code code code code code

// The host passes 1, 1, -1 and 0, so that a round of 32 steps adds one.
kernel void multiply_add(global uint* totals, int rounds, int one, int plus, int minus, int zero) {
    const VECTOR factor = (SCALAR)one, up = (SCALAR)plus, down = (SCALAR)minus, level = (SCALAR)zero;
    Lanes values;
    for (int lane = 0; lane < WIDTH; lane++) {
        values.lanes[lane] = (SCALAR)((int)(get_global_id(0) % 16) + lane);
    }
    EACH_CHAIN(DECLARE, values.whole)
    for (int round = 0; round < rounds; round++) {
        FIVE_TIMES(UP_AND_DOWN UP_AND_DOWN UP_AND_DOWN)
        EACH_CHAIN(STEP, up)
        EACH_CHAIN(STEP, level)
    }
    uint sum = 0;
    EACH_CHAIN(COLLECT, sum)
    totals[get_global_id(0)] += sum;
}
