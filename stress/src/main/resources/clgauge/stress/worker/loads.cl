// ArithmeticLoad.java has the twin of this. x * x - 1.9 is chaotic, so an error grows instead of dying away, and every
// bit of the operands keeps changing, which draws power.
kernel void arithmetic(global ulong* sums, float constant_term, uint steps, uint seeds) {
    float16 lanes = (float16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    float16 a = ((float)((uint)get_global_id(0) % seeds * 64) + lanes) * 0x1p-12f;
    float16 b = a + 0x10p-12f, c = a + 0x20p-12f, d = a + 0x30p-12f, term = constant_term;
    for (uint step = 0; step < steps; step++) {
        a = fma(a, a, term);
        b = fma(b, b, term);
        c = fma(c, c, term);
        d = fma(d, d, term);
    }
    uint16 bits = as_uint16(a) + as_uint16(b) + as_uint16(c) + as_uint16(d);
    uint8 eight = bits.lo + bits.hi;
    uint4 four = eight.lo + eight.hi;
    sums[get_global_id(0)] += four.x + four.y + four.z + four.w;
}

// A kernel must change the data, or a driver could answer a read from its own copy on the host.
kernel void invert(global ulong2* words) {
    words[get_global_id(0)] = ~words[get_global_id(0)];
}
