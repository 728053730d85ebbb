// What the check kernels tell the host. Checker.java reads it.
typedef struct {
    uint launches;
    uint mismatched;
    ulong word;
    ulong found;
} Report;

// The last work-item counts the launch, so that one that the driver dropped cannot pass for a clean one.
void compare(ulong8 found, ulong key, ulong block, bool last, global Report* report) {
    ulong8 expected = PATTERN_BLOCK(key, block);
    ulong8 difference = found ^ expected;
    ulong4 folded = difference.lo | difference.hi;
    if ((folded.x | folded.y | folded.z | folded.w) != 0 && atomic_xchg(&report->mismatched, 1) == 0) {
        ulong lanes[8];
        vstore8(found, 0, lanes);
        int lane = 0;
        while (lane < 7 && lanes[lane] == PATTERN(key, block * 8 + lane)) {
            lane++;
        }
        report->word = block * 8 + lane;
        report->found = lanes[lane];
    }
    if (last) {
        atomic_inc(&report->launches);
    }
}

#ifndef IMAGES
// The buffer holds the pattern from its block `base` on: a staging buffer holds only a part of an image.
kernel void check(global const ulong8* blocks, ulong base, ulong key, ulong first, ulong count, global Report* report) {
    if (get_global_id(0) < count) {
        ulong block = first + get_global_id(0);
        compare(blocks[block - base], key, block, get_global_id(0) == count - 1, report);
    }
}
#else
constant sampler_t EXACT = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

// A block is four pixels side by side. Widths are powers of two.
int2 first_pixel(ulong block, ulong width_bits) {
    return (int2)((int)(block * 4 & ((1UL << width_bits) - 1)), (int)(block * 4 >> width_bits));
}

kernel void check_image(read_only image2d_t image, ulong width_bits, ulong key, ulong first, ulong count, global Report* report) {
    if (get_global_id(0) < count) {
        ulong block = first + get_global_id(0);
        int2 at = first_pixel(block, width_bits);
        uint16 found = (uint16)(read_imageui(image, EXACT, at), read_imageui(image, EXACT, at + (int2)(1, 0)),
                                read_imageui(image, EXACT, at + (int2)(2, 0)), read_imageui(image, EXACT, at + (int2)(3, 0)));
        compare(as_ulong8(found), key, block, get_global_id(0) == count - 1, report);
    }
}

kernel void fill_image(write_only image2d_t image, ulong width_bits, ulong key, ulong first, ulong count) {
    if (get_global_id(0) < count) {
        ulong block = first + get_global_id(0);
        int2 at = first_pixel(block, width_bits);
        uint16 pixels = as_uint16(PATTERN_BLOCK(key, block));
        write_imageui(image, at, pixels.lo.lo);
        write_imageui(image, at + (int2)(1, 0), pixels.lo.hi);
        write_imageui(image, at + (int2)(2, 0), pixels.hi.lo);
        write_imageui(image, at + (int2)(3, 0), pixels.hi.hi);
    }
}
#endif
