// The host defines IS_<type>, SCALAR, VECTOR, WIDTH, and WIDE(name), which appends the width unless it is 1.

uint hash(uint seed, uint index) {
    uint product = (index + seed) * 0x9E3779B1u;
    return product ^ (product >> 15);
}

#if defined(IS_half)
#undef SCALAR
#undef VECTOR
#define SCALAR float
#define VECTOR WIDE(float)
#define VALUE(h) ((as_int(h) >> 21) * 0.25f)
#elif defined(IS_float) || defined(IS_struct)
#define VALUE(h) ((as_int(h) >> 8) * 0.0625f)
#else
#define VALUE(h) ((SCALAR)(((ulong)~(h) << 32) | (h)))
#endif

#ifdef IS_struct
typedef struct {
    int whole;
    float fraction;
} Pair;

kernel void write_values(global Pair* out, uint seed) {
    uint id = get_global_id(0);
    Pair pair = {as_int(hash(seed, 2 * id)), VALUE(hash(seed, 2 * id + 1))};
    out[id] = pair;
}
#else
VECTOR element(uint seed, uint id) {
    SCALAR lanes[WIDTH];
    for (uint lane = 0; lane < WIDTH; lane++) {
        lanes[lane] = VALUE(hash(seed, id * WIDTH + lane));
    }
#if WIDTH == 1
    return lanes[0];
#else
    return WIDE(vload)(0, lanes);
#endif
}

#ifdef IS_half
// vstore_half converts from float, so it needs no fp16 extension.
kernel void write_values(global half* out, uint seed) {
    WIDE(vstore_half)(element(seed, get_global_id(0)), get_global_id(0), out);
}
#else
kernel void write_values(global VECTOR* out, uint seed) {
    out[get_global_id(0)] = element(seed, get_global_id(0));
}
#endif
#endif
