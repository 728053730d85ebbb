// The device's twin of DataPattern. The macros take scalars and vectors alike.
#define PATTERN_PRODUCT(key, index) (((key) + (index)) * 0x9E3779B97F4A7C15UL)
#define PATTERN(key, index) (PATTERN_PRODUCT(key, index) ^ (PATTERN_PRODUCT(key, index) >> 29))
#define PATTERN_BLOCK(key, block) PATTERN(key, (block) * 8 + (ulong8)(0, 1, 2, 3, 4, 5, 6, 7))

kernel void fill(global ulong8* blocks, ulong key, ulong first, ulong count) {
    if (get_global_id(0) < count) {
        ulong block = first + get_global_id(0);
        blocks[block] = PATTERN_BLOCK(key, block);
    }
}
