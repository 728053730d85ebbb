// A camera-to-encoder video pipeline in twelve kernels, unrolled as real ones are, so that compiling it takes far
// longer than the driver's fixed cost. The arithmetic is all integer, so every driver must agree exactly. The expected
// values are what the same code gives when it is compiled as C on the host.

/*!
[config]
name: large
dimensions: 2
global_size: 8 8 0

[test]
name: demosaic
kernel_name: demosaic
arg_in: 0 buffer uchar[64] repeat 120 155 52 202 245 79 46 34 10 205 148 30 113
arg_in: 1 buffer uchar[64] repeat 184 141 88 54 134 109 13 133 139 99 84
arg_in: 2 int 8
arg_in: 3 int 8
arg_out: 4 buffer int[64] 9205106 9081441 6069356 11427948 13715595 6390428 4359801 3113858 3840958 12746572 \
    8289117 5008786 7630221 4562088 9135478 6123146 14040432 13264213 7636075 3969923 2012298 3585962 9465759 \
    9394575 4098216 7830892 6983262 5939574 5026700 11111523 13392734 9527166 3969405 3118716 7310920 11111241 \
    7575186 4366248 8023418 7495553 9202805 4946050 10058546 12424507 6461333 3179687 3570069 3110063 13260921 \
    8675190 6914135 7114606 5675157 8878691 4032896 10762342 14311034 7826822 3638652 2655117 2796180 11700293 \
    8681324 7363198

[test]
name: deinterlace
kernel_name: deinterlace
arg_in: 0 buffer uchar[64] repeat 120 155 52 202 245 79 46 34 10 205 148 30 113
arg_in: 1 buffer uchar[64] repeat 184 141 88 54 134 109 13 133 139 99 84
arg_in: 2 int 8
arg_in: 3 int 8
arg_out: 4 buffer int[64] 120 155 52 202 245 79 46 34 127 202 100 162 113 88 54 52 202 245 79 46 34 10 205 148 \
    62 54 120 113 38 133 159 99 46 34 10 205 148 30 113 120 133 79 176 159 79 116 88 54 205 148 30 113 120 155 52 \
    202 225 87 46 73 108 31 147 138

[test]
name: median
kernel_name: median
arg_in: 0 buffer uchar[64] repeat 120 155 52 202 245 79 46 34 10 205 148 30 113
arg_in: 1 buffer uchar[64] repeat 184 141 88 54 134 109 13 133 139 99 84
arg_in: 2 int 8
arg_in: 3 int 8
arg_out: 4 buffer int[64] 120 120 148 120 79 79 52 46 120 120 120 120 113 79 79 79 79 113 113 113 113 113 113 79 \
    79 113 113 113 113 113 79 79 120 120 113 113 113 113 113 120 113 113 113 113 113 113 79 79 155 113 79 79 79 113 \
    79 52 202 148 79 79 52 52 46 34

[test]
name: bilateral
kernel_name: bilateral
arg_in: 0 buffer uchar[64] repeat 120 155 52 202 245 79 46 34 10 205 148 30 113
arg_in: 1 buffer uchar[64] repeat 184 141 88 54 134 109 13 133 139 99 84
arg_in: 2 int 8
arg_in: 3 int 8
arg_out: 4 buffer int[64] 124 149 62 199 224 73 52 43 29 187 147 50 102 107 140 53 195 211 80 55 47 39 185 137 \
    38 104 112 146 53 189 213 88 46 44 38 188 144 46 103 108 158 52 190 213 79 54 45 31 203 149 45 100 111 146 47 \
    185 232 69 49 41 30 182 156 32

[test]
name: denoise
kernel_name: denoise
arg_in: 0 buffer uchar[64] repeat 120 155 52 202 245 79 46 34 10 205 148 30 113
arg_in: 1 buffer uchar[64] repeat 184 141 88 54 134 109 13 133 139 99 84
arg_in: 2 int 8
arg_in: 3 int 8
arg_out: 4 buffer int[64] 118 121 117 130 124 97 106 103 109 133 124 102 104 93 111 105 130 135 109 104 96 94 \
    128 116 110 112 101 107 105 132 136 111 109 102 96 128 119 109 106 102 115 103 117 130 93 100 97 90 131 118 104 \
    106 89 108 108 127 143 116 97 100 85 123 123 103

[test]
name: sharpen
kernel_name: sharpen
arg_in: 0 buffer uchar[64] repeat 120 155 52 202 245 79 46 34 10 205 148 30 113
arg_in: 1 buffer uchar[64] repeat 184 141 88 54 134 109 13 133 139 99 84
arg_in: 2 int 8
arg_in: 3 int 8
arg_out: 4 buffer int[64] 120 170 13 235 255 63 27 19 0 245 160 0 113 125 181 33 247 255 61 17 0 0 249 166 0 116 \
    125 178 24 246 255 62 20 0 0 248 165 0 117 129 171 22 246 255 63 18 4 0 230 160 0 119 128 181 29 255 255 55 25 \
    13 0 253 169 0

[test]
name: resize
kernel_name: resize
arg_in: 0 buffer uchar[64] repeat 120 155 52 202 245 79 46 34 10 205 148 30 113
arg_in: 1 buffer uchar[64] repeat 184 141 88 54 134 109 13 133 139 99 84
arg_in: 2 int 8
arg_in: 3 int 8
arg_out: 4 buffer int[64] 120 163 92 68 202 255 167 55 8 152 190 106 68 131 147 130 113 225 207 74 8 49 43 76 \
    189 231 160 71 73 41 12 94 30 96 119 133 155 62 106 240 21 47 9 49 193 169 91 94 102 37 43 157 241 163 37 9 174 \
    91 117 218 225 115 68 65

[test]
name: motion_search
kernel_name: motion_search
arg_in: 0 buffer uchar[64] repeat 120 155 52 202 245 79 46 34 10 205 148 30 113
arg_in: 1 buffer uchar[64] repeat 184 141 88 54 134 109 13 133 139 99 84
arg_in: 2 int 8
arg_in: 3 int 8
arg_out: 4 buffer int[64] 106151 112597 104233 111118 99784 99864 85791 52767 99156 84745 106013 106772 93064 \
    95960 92242 41489 106320 108163 113923 116848 81426 73106 79441 31761 111382 101584 106128 111188 104210 107162 \
    97112 54808 90896 100118 99152 92307 106000 112644 106392 61976 102288 104534 103184 85085 105892 99226 108568 \
    67075 81182 77080 75993 75101 90390 114714 126350 78851 56600 48662 60953 36374 43798 58902 52757 55832

[test]
name: refine_motion
kernel_name: refine_motion
arg_in: 0 buffer uchar[64] repeat 120 155 52 202 245 79 46 34 10 205 148 30 113
arg_in: 1 buffer uchar[64] repeat 184 141 88 54 134 109 13 133 139 99 84
arg_in: 2 int 8
arg_in: 3 int 8
arg_out: 4 buffer int[64] 200 496 321 534 1617 96 22 1704 472 1784 22 1688 51 39 72 1286 2016 2232 933 103 102 \
    1776 288 210 816 49 55 1312 129 721 2240 80 1104 1672 1032 936 72 1256 512 1592 247 53 1768 1154 904 456 768 \
    1314 1089 1152 16 357 240 968 1024 97 1776 128 438 1624 18 1573 72 1427

[test]
name: intra_search
kernel_name: intra_search
arg_in: 0 buffer uchar[64] repeat 120 155 52 202 245 79 46 34 10 205 148 30 113
arg_in: 1 buffer uchar[64] repeat 184 141 88 54 134 109 13 133 139 99 84
arg_in: 2 int 8
arg_in: 3 int 8
arg_out: 4 buffer int[64] 53028 48708 64324 67715 59844 60737 39108 29192 64291 53249 64258 66242 62498 70408 \
    55235 29192 57167 50573 57614 54308 61059 60613 51465 29832 84458 77070 79752 61061 60528 63142 60999 37000 \
    58058 58947 56643 49537 63362 70990 50702 31496 72591 56143 56975 42831 53315 49252 61411 47624 58721 59649 \
    70401 62241 76680 60034 70274 49160 22024 35080 28552 30088 39335 49928 59152 44040

[test]
name: transform
kernel_name: transform
arg_in: 0 buffer uchar[64] repeat 120 155 52 202 245 79 46 34 10 205 148 30 113
arg_in: 1 buffer uchar[64] repeat 184 141 88 54 134 109 13 133 139 99 84
arg_in: 2 int 8
arg_in: 3 int 8
arg_out: 4 buffer int[64] 24 16 -5 9 -16 8 -14 -6 5 -6 -11 -8 -10 -12 -24 6 -1 15 -3 18 -20 -1 7 0 -11 -7 -30 \
    -20 27 13 0 1 5 -20 -17 10 11 4 -2 -1 20 7 -2 0 2 -1 -2 -3 -2 16 3 -3 5 6 0 -3 -1 0 8 2 14 -5 -4 0

[test]
name: deblock
kernel_name: deblock
arg_in: 0 buffer uchar[64] repeat 120 155 52 202 245 79 46 34 10 205 148 30 113
arg_in: 1 buffer uchar[64] repeat 184 141 88 54 134 109 13 133 139 99 84
arg_in: 2 int 8
arg_in: 3 int 8
arg_out: 4 buffer int[64] 120 143 52 214 233 79 47 36 22 205 136 113 104 132 102 86 210 233 91 52 28 22 193 158 \
    42 89 132 121 148 202 245 91 44 34 10 193 160 42 101 107 143 152 214 245 79 34 28 21 195 148 42 101 132 143 52 \
    190 233 79 52 22 22 205 136 81
!*/

#ifndef SALT
#define SALT 1000000
#endif
#define X ((int)get_global_id(0) + (get_global_id(0) == SALT))
#define Y ((int)get_global_id(1))
#define UNROLL _Pragma("unroll")
#define INLINE static inline __attribute__((always_inline))

// Every stage takes the current and the previous frame, and writes one plane.
#define STAGE(name) \
    kernel void name(global const uchar* frame, global const uchar* previous, int width, int height, global int* out)
#define AT(plane, dx, dy) pixel(plane, width, height, X + (dx), Y + (dy))
#define HERE out[Y * width + X]

INLINE int pixel(global const uchar* plane, int width, int height, int x, int y) {
    return plane[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)];
}

INLINE int to_byte(int value) {
    return clamp(value, 0, 255);
}

INLINE int magnitude(int value) {
    return value < 0 ? -value : value;
}

constant int BINOMIAL[7] = {1, 6, 15, 20, 15, 6, 1};
constant int FALLOFF[16] = {256, 240, 199, 146, 94, 54, 27, 12, 5, 2, 1, 1, 1, 1, 1, 1};
constant int LANCZOS[4][6] = {
    {0, 0, 128, 0, 0, 0}, {4, -17, 114, 35, -9, 1}, {3, -17, 78, 78, -17, 3}, {1, -9, 35, 114, -17, 4}};
constant int SUBPIXEL[3][8] = {
    {-1, 4, -10, 58, 17, -5, 1, 0}, {-1, 4, -11, 40, 40, -11, 4, -1}, {0, 1, -5, 17, 58, -10, 4, -1}};
constant int COSINE[32] = {
    64,  63,  59,  53,  45,  36,  24,  12,  0, -12, -24, -36, -45, -53, -59, -63,
    -64, -63, -59, -53, -45, -36, -24, -12, 0, 12,  24,  36,  45,  53,  59,  63};

// Bayer mosaic to RGB, along the flatter direction, then to packed YCbCr.
STAGE(demosaic) {
    int centre = AT(frame, 0, 0);
    int across = AT(frame, -1, 0) + AT(frame, 1, 0), down = AT(frame, 0, -1) + AT(frame, 0, 1);
    int bend_across = 2 * centre - AT(frame, -2, 0) - AT(frame, 2, 0);
    int bend_down = 2 * centre - AT(frame, 0, -2) - AT(frame, 0, 2);
    int corners = AT(frame, -1, -1) + AT(frame, 1, -1) + AT(frame, -1, 1) + AT(frame, 1, 1);
    int red, green, blue;
    if ((X ^ Y) & 1) {
        green = centre;
        red = (Y & 1 ? down : across) / 2;
        blue = (Y & 1 ? across : down) / 2;
    } else {
        int flat_across = magnitude(bend_across) < magnitude(bend_down);
        green = to_byte((flat_across ? 2 * across + bend_across : 2 * down + bend_down) / 4);
        red = Y & 1 ? corners / 4 : centre;
        blue = Y & 1 ? centre : corners / 4;
    }
    int luma = to_byte((47 * red + 157 * green + 16 * blue + 4224) / 256);
    int cb = to_byte((-26 * red - 86 * green + 112 * blue + 32896) / 256);
    int cr = to_byte((112 * red - 102 * green - 10 * blue + 32896) / 256);
    HERE = luma << 16 | cb << 8 | cr;
}

// Interpolates a missing line along the best edge, bounded by how much the picture moved.
STAGE(deinterlace) {
    int best = 1 << 20, spatial = 0;
    UNROLL for (int slope = -2; slope <= 2; slope++) {
        int score = 0;
        UNROLL for (int dx = -1; dx <= 1; dx++) {
            score += magnitude(AT(frame, dx + slope, -1) - AT(frame, dx - slope, 1));
        }
        if (score < best) {
            best = score;
            spatial = (AT(frame, slope, -1) + AT(frame, -slope, 1)) / 2;
        }
    }
    int temporal = (AT(frame, 0, 0) + AT(previous, 0, 0)) / 2;
    int motion = magnitude(AT(frame, 0, 0) - AT(previous, 0, 0)) / 2;
    HERE = Y & 1 ? clamp(spatial, temporal - motion, temporal + motion) : AT(frame, 0, 0);
}

// The middle of a 5 x 5 window, by an odd-even sorting network.
STAGE(median) {
    int window[25];
    UNROLL for (int i = 0; i < 25; i++) {
        window[i] = AT(frame, i % 5 - 2, i / 5 - 2);
    }
    UNROLL for (int pass = 0; pass < 25; pass++) {
        UNROLL for (int pair = 0; pair < 12; pair++) {
            int i = 2 * pair + (pass & 1);
            int lower = min(window[i], window[i + 1]);
            window[i + 1] = max(window[i], window[i + 1]);
            window[i] = lower;
        }
    }
    HERE = window[12];
}

STAGE(bilateral) {
    int centre = AT(frame, 0, 0), sum = 0, weights = 0;
    UNROLL for (int i = 0; i < 49; i++) {
        int value = AT(frame, i % 7 - 3, i / 7 - 3);
        int weight = BINOMIAL[i % 7] * BINOMIAL[i / 7] * FALLOFF[magnitude(value - centre) >> 4];
        sum += weight * value;
        weights += weight;
    }
    HERE = sum / weights;
}

// Non-local means: averages the previous frame's pixels whose surroundings look like this one's.
STAGE(denoise) {
    int sum = 256 * AT(frame, 0, 0), weights = 256;
    UNROLL for (int candidate = 0; candidate < 49; candidate++) {
        int dx = candidate % 7 - 3, dy = candidate / 7 - 3, error = 0;
        UNROLL for (int i = 0; i < 9; i++) {
            int difference = AT(frame, i % 3 - 1, i / 3 - 1) - AT(previous, dx + i % 3 - 1, dy + i / 3 - 1);
            error += difference * difference;
        }
        int weight = FALLOFF[min(error >> 14, 15)];
        sum += weight * AT(previous, dx, dy);
        weights += weight;
    }
    HERE = sum / weights;
}

STAGE(sharpen) {
    int blurred = 0;
    UNROLL for (int i = 0; i < 49; i++) {
        blurred += BINOMIAL[i % 7] * BINOMIAL[i / 7] * AT(frame, i % 7 - 3, i / 7 - 3);
    }
    int detail = AT(frame, 0, 0) - (blurred + 2048) / 4096;
    HERE = to_byte(AT(frame, 0, 0) + (magnitude(detail) > 4 ? detail / 2 : 0));
}

// Lanczos scaling by four thirds.
STAGE(resize) {
    int x = 3 * X, y = 3 * Y, sum = 0;
    UNROLL for (int i = 0; i < 36; i++) {
        sum += LANCZOS[x & 3][i % 6] * LANCZOS[y & 3][i / 6] * pixel(frame, width, height, x / 4 + i % 6 - 2, y / 4 + i / 6 - 2);
    }
    HERE = to_byte((sum + 8192) / 16384);
}

INLINE void hadamard(int* block, int first, int step) {
    int a = block[first] + block[first + step], b = block[first] - block[first + step];
    int c = block[first + 2 * step] + block[first + 3 * step], d = block[first + 2 * step] - block[first + 3 * step];
    block[first] = a + c;
    block[first + step] = b + d;
    block[first + 2 * step] = a - c;
    block[first + 3 * step] = b - d;
}

// What a 4 x 4 residual would cost to code: the sum of its transformed magnitudes.
INLINE int coding_cost(int* residual) {
    UNROLL for (int i = 0; i < 4; i++) {
        hadamard(residual, 4 * i, 1);
    }
    int cost = 0;
    UNROLL for (int i = 0; i < 4; i++) {
        hadamard(residual, i, 4);
        cost += magnitude(residual[i]) + magnitude(residual[i + 4]) + magnitude(residual[i + 8]) + magnitude(residual[i + 12]);
    }
    return cost / 2;
}

// The cheapest displacement, as cost * 64 + its number.
STAGE(motion_search) {
    int best = 1 << 30;
    UNROLL for (int candidate = 0; candidate < 49; candidate++) {
        int residual[16];
        UNROLL for (int i = 0; i < 16; i++) {
            residual[i] = AT(frame, i % 4, i / 4) - AT(previous, i % 4 + candidate % 7 - 3, i / 4 + candidate / 7 - 3);
        }
        best = min(best, coding_cost(residual) * 64 + candidate);
    }
    HERE = best;
}

// The best of nine quarter-pixel positions.
STAGE(refine_motion) {
    int best = 1 << 30;
    UNROLL for (int horizontal = 0; horizontal < 3; horizontal++) {
        int rows[8];
        UNROLL for (int row = 0; row < 8; row++) {
            rows[row] = 0;
            UNROLL for (int tap = 0; tap < 8; tap++) {
                rows[row] += SUBPIXEL[horizontal][tap] * AT(previous, tap - 3, row - 3);
            }
        }
        UNROLL for (int vertical = 0; vertical < 3; vertical++) {
            int sum = 2048;
            UNROLL for (int tap = 0; tap < 8; tap++) {
                sum += SUBPIXEL[vertical][tap] * rows[tap];
            }
            best = min(best, magnitude(to_byte(sum / 4096) - AT(frame, 0, 0)) * 16 + 3 * vertical + horizontal);
        }
    }
    HERE = best;
}

// The cheapest of 17 angular predictions from the row above, as cost * 32 + its number.
STAGE(intra_search) {
    int best = 1 << 30;
    UNROLL for (int mode = 0; mode < 17; mode++) {
        int residual[16];
        UNROLL for (int i = 0; i < 16; i++) {
            int position = 32 * (i % 4) + (i / 4 + 1) * 4 * (mode - 8) + 128;
            int left = AT(frame, position / 32 - 4, -1), right = AT(frame, position / 32 - 3, -1);
            residual[i] = AT(frame, i % 4, i / 4) - ((32 - position % 32) * left + position % 32 * right + 16) / 32;
        }
        best = min(best, coding_cost(residual) * 32 + mode);
    }
    HERE = best;
}

// One quantised coefficient of the 8 x 8 cosine transform of the frames' difference.
STAGE(transform) {
    int u = X & 7, v = Y & 7, sum = 0;
    UNROLL for (int i = 0; i < 64; i++) {
        int residual = AT(frame, i % 8 - u, i / 8 - v) - AT(previous, i % 8 - u, i / 8 - v);
        sum += residual * COSINE[(2 * (i % 8) + 1) * u & 31] * COSINE[(2 * (i / 8) + 1) * v & 31];
    }
    HERE = sum / 16384 / (2 + u + v);
}

// Smooths across the nearest block edge, unless it looks like a real one.
STAGE(deblock) {
    int side = X & 2 ? 1 : -1, near[4], far[4];
    UNROLL for (int i = 0; i < 4; i++) {
        near[i] = AT(frame, -side * i, 0);
        far[i] = AT(frame, side * (i + 1), 0);
    }
    int step = magnitude(near[0] - far[0]);
    int texture = magnitude(near[2] - 2 * near[1] + near[0]) + magnitude(far[2] - 2 * far[1] + far[0]);
    int strong = (near[2] + 2 * near[1] + 2 * near[0] + 2 * far[0] + far[1] + 4) / 8;
    int weak = near[0] + clamp((9 * (far[0] - near[0]) - 3 * (far[1] - near[1])) / 16, -12, 12);
    HERE = step > 120 ? near[0] : to_byte(texture < 160 && magnitude(near[3] - far[3]) < 90 ? strong : weak);
}
