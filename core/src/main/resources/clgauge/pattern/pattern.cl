// The device's twin of DataPattern. The lanes are constants, so a whole vector costs one multiplication.
#define PATTERN_PRODUCT(key, index, lanes) (((key) + (index)) * 0x9E3779B97F4A7C15UL + (lanes) * 0x9E3779B97F4A7C15UL)
#define PATTERN(key, index, lanes) (PATTERN_PRODUCT(key, index, lanes) ^ (PATTERN_PRODUCT(key, index, lanes) >> 29))

kernel void fill(global ulong8* blocks, ulong key, ulong first, ulong count) {
    if (get_global_id(0) < count) {
        ulong block = first + get_global_id(0);
        blocks[block] = PATTERN(key, block * 8, ((ulong8)(0, 1, 2, 3, 4, 5, 6, 7)));
    }
}
