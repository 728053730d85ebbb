// The host defines IS_<type>, SCALAR, VECTOR and WIDTH, and perhaps ACCUMULATING.
#ifdef IS_double
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef IS_half
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

// Unless all 64 bits of a long come from the host and reach the result, a compiler does the arithmetic in 32.
#ifdef IS_long
#define WHOLE long
#define RESULT(value) ((uint)(value) + (uint)((value) >> 32))
#else
#define WHOLE int
#define RESULT(value) (uint)(value)
#endif

// NVIDIA's cards run half at half the rate if the compiler knows an operand's lanes to be equal, and short slower if not.
#ifdef IS_half
#define HIDDEN_ZERO (lane * (plus + minus))
#else
#define HIDDEN_ZERO 0
#endif

typedef union {
    VECTOR whole;
    SCALAR lanes[WIDTH];
} Lanes;

// Eight chains keep a CPU's pipelines full. The compiler may fuse each line into one instruction.
#define EACH_CHAIN(DO, with) DO(0, with) DO(1, with) DO(2, with) DO(3, with) DO(4, with) DO(5, with) DO(6, with) DO(7, with)
#define DECLARE(chain, start) VECTOR x##chain = start + (SCALAR)(chain * WIDTH);
// One operand in two places: fetching three different ones holds some GPUs below their peak.
#define STEP(chain, operand) x##chain = x##chain * operand + operand;
#define COLLECT(chain, sum) \
    values.whole = x##chain; \
    for (int lane = 0; lane < WIDTH; lane++) { \
        sum += RESULT(values.lanes[lane]); \
    }
#ifdef ACCUMULATING
// Each step adds to its own result, which is the only form that some GPUs can issue two at a time. Six turns of a pair of
// chains bring both back to where they were.
#define TURN(a, b) x##a = x##b * up + x##a; x##b = x##a * down + x##b;
#define EACH_PAIR TURN(0, 1) TURN(2, 3) TURN(4, 5) TURN(6, 7)
#define THERE_AND_BACK EACH_PAIR EACH_PAIR
#else
#define THERE_AND_BACK EACH_CHAIN(STEP, down) EACH_CHAIN(STEP, down)
#endif
#define FIVE_TIMES(code) code code code code code

// The host passes 1 and -1. Two steps with -1 undo each other, so a round of 32 steps adds two.
kernel void multiply_add(global uint* totals, int rounds, long plus, long minus) {
    Lanes values;
    for (int lane = 0; lane < WIDTH; lane++) {
        values.lanes[lane] = (SCALAR)(WHOLE)(plus + HIDDEN_ZERO);
    }
    const VECTOR up = values.whole;
    for (int lane = 0; lane < WIDTH; lane++) {
        values.lanes[lane] = (SCALAR)(WHOLE)(minus + HIDDEN_ZERO);
    }
    const VECTOR down = values.whole;
    for (int lane = 0; lane < WIDTH; lane++) {
        values.lanes[lane] = (SCALAR)((int)(get_global_id(0) % 16) + lane);
    }
    EACH_CHAIN(DECLARE, values.whole)
    for (int round = 0; round < rounds; round++) {
        FIVE_TIMES(THERE_AND_BACK THERE_AND_BACK THERE_AND_BACK)
        EACH_CHAIN(STEP, up)
        EACH_CHAIN(STEP, up)
    }
    uint sum = 0;
    EACH_CHAIN(COLLECT, sum)
    totals[get_global_id(0)] += sum;
}
