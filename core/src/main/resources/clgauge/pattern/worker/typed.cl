// One kernel for each width of a type. The host defines IS_<type> and SCALAR.

uint hash(uint seed, uint index) {
    uint product = (index + seed) * 0x9E3779B1u;
    return product ^ (product >> 15);
}

#define JOIN(name, width) name##width
#define WIDE(name, width) JOIN(name, width)
#define ID ((uint)get_global_id(0))

#if defined(IS_struct)
typedef struct {
    int whole;
    float fraction;
} Pair;

kernel void write1(global Pair* out, uint seed) {
    Pair pair = {as_int(hash(seed, 2 * ID)), (as_int(hash(seed, 2 * ID + 1)) >> 8) * 0.0625f};
    out[ID] = pair;
}
#else

#if defined(IS_half)
// vstore_half converts from float, so it needs no fp16 extension.
#define LANE float
#define VALUE(h) ((as_int(h) >> 21) * 0.25f)
#define ELEMENT(width) half
#define STORE(width, value) WIDE(vstore_half, width)(value, ID, out)
#else
#define LANE SCALAR
#if defined(IS_float)
#define VALUE(h) ((as_int(h) >> 8) * 0.0625f)
#else
#define VALUE(h) ((SCALAR)(((ulong)~(h) << 32) | (h)))
#endif
#define ELEMENT(width) WIDE(SCALAR, width)
#define STORE(width, value) out[ID] = value
#endif

kernel void write1(global ELEMENT()* out, uint seed) {
    STORE(, VALUE(hash(seed, ID)));
}

#define WRITE(width) \
    kernel void write##width(global ELEMENT(width)* out, uint seed) { \
        LANE lanes[width]; \
        for (uint lane = 0; lane < width; lane++) { \
            lanes[lane] = VALUE(hash(seed, ID * width + lane)); \
        } \
        STORE(width, vload##width(0, lanes)); \
    }

WRITE(2)
WRITE(4)
WRITE(8)
WRITE(16)
#endif
