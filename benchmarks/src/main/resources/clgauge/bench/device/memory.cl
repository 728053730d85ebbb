// The host defines IS_<kernel> and WIDTH. Each kernel adds all the words that it reads to its totals.
#define READS 64
#define TILE_BYTES 16384

#if WIDTH == 1
typedef uint Words;
#else
#define JOIN(name, width) name##width
#define WIDE(name, width) JOIN(name, width)
typedef WIDE(uint, WIDTH) Words;
#endif

uint fold(Words words) {
    union {
        Words whole;
        uint lanes[WIDTH];
    } parts = {words};
    uint sum = 0;
    for (int lane = 0; lane < WIDTH; lane++) {
        sum += parts.lanes[lane];
    }
    return sum;
}

#ifdef IS_read_global
kernel void read_global(global uint* totals, global const Words* restrict memory) {
#if WIDTH == 16
    // A whole cache line at a time, one after another: what a CPU's core does best.
    size_t first = get_global_id(0) * READS, stride = 1;
#else
    // Neighbouring work-items read neighbouring words: what a GPU does best.
    size_t first = get_group_id(0) * get_local_size(0) * READS + get_local_id(0), stride = get_local_size(0);
#endif
    Words sum = 0;
#pragma unroll 16
    for (int read = 0; read < READS; read++) {
        sum += memory[first + read * stride];
    }
    totals[get_global_id(0)] += fold(sum);
}
#endif

#ifdef IS_read_local
#define TILE (TILE_BYTES / sizeof(Words))

// The stride is an argument, so that the compiler cannot tell that the reads repeat.
kernel void read_local(global uint* totals, global const Words* contents, int reads, uint stride) {
    local Words tile[TILE];
    for (uint i = get_local_id(0); i < TILE; i += get_local_size(0)) {
        tile[i] = contents[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    Words sum = 0;
    uint at = get_local_id(0);
#pragma unroll 16
    for (int read = 0; read < reads; read++) {
        sum += tile[at % TILE];
        at += stride;
    }
    totals[get_global_id(0)] += fold(sum);
}
#endif

#ifdef IS_read_image
constant sampler_t EXACT = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

kernel void read_image(global uint* totals, read_only image2d_t image, uint width) {
    int2 top = (int2)((uint)get_global_id(0) % width, (uint)get_global_id(0) / width * READS);
    Words sum = 0;
#pragma unroll 16
    for (int read = 0; read < READS; read++) {
        sum += read_imageui(image, EXACT, top + (int2)(0, read));
    }
    totals[get_global_id(0)] += fold(sum);
}
#endif

#ifdef IS_read_misaligned
#define RUN 16
#define RUNS 16

kernel void read_misaligned(global uint* totals, global const uint* memory) {
    size_t first = get_group_id(0) * get_local_size(0) * RUNS + get_local_id(0);
    uint sum = 0;
    for (int run = 0; run < RUNS; run++) {
#pragma unroll
        for (int word = 0; word < RUN; word++) {
            sum += memory[(first + run * get_local_size(0)) * RUN + word];
        }
    }
    totals[get_global_id(0)] += sum;
}
#endif

#ifdef IS_read_set
// The set is a ring of chunks. Each group meets all of them, so no cache that serves only some groups can hold "their" part.
// Each also has a step of its own, since groups on one path catch up with each other and then share their loads.
kernel void read_set(global uint* totals, global const Words* memory, global const uint* steps, int reads, uint chunk, uint size) {
    const uint step = steps[get_group_id(0)] * chunk;
    uint at = step + get_local_id(0);
    Words sum = 0;
#if WIDTH != 16
#pragma unroll 8
#endif
    for (int read = 0; read < reads; read++) {
#if WIDTH == 16
        // A CPU's core is a group of one, and reads each chunk from end to end.
#pragma unroll 8
        for (uint word = 0; word < chunk; word++) {
            sum += (memory + at)[word];
        }
#else
        sum += memory[at];
#endif
        // Short of the ring's end, the subtraction wraps and gives the larger number.
        at = min(at + step, at + step - size);
    }
    totals[get_global_id(0)] += fold(sum);
}
#endif
