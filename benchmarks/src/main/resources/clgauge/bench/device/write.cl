// The host defines WIDTH. Every word is a small whole number that comes from its position, so that it is exact as a float.
#define JOIN(name, width) name##width
#define WIDE(name, width) JOIN(name, width)
typedef WIDE(uint, WIDTH) Words;
typedef WIDE(float, WIDTH) Floats;

#define RUN 16
#define ITEMS_PER_TOTAL 16384
#define CHECKS 64

constant uint LANES[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
#define POSITIONS(vector) ((uint)(vector) * WIDTH + WIDE(vload, WIDTH)(0, LANES))
#define WORD(position, key) (((position) + (key)) * 0x9E3779B1u)
#define FIRST_TERM(position) (WORD(position, 1) >> 12)
#define SECOND_TERM(position) (WORD(position, 2) >> 20)

// The output shows only that some launch was done, so a few work-items count every one.
void count_launch(global uint* totals) {
    if (get_global_id(0) % ITEMS_PER_TOTAL == 0) {
        totals[get_global_id(0) / ITEMS_PER_TOTAL]++;
    }
}

kernel void write_global(global uint* totals, global Words* out, uint key) {
    out[get_global_id(0)] = WORD(POSITIONS(get_global_id(0)), key);
    count_launch(totals);
}

kernel void write_misaligned(global uint* totals, global uint* out, uint key) {
#pragma unroll
    for (uint word = 0; word < RUN; word++) {
        out[get_global_id(0) * RUN + word] = WORD((uint)get_global_id(0) * RUN + word, key);
    }
    count_launch(totals);
}

kernel void fill_terms(global Floats* first, global Floats* second) {
    first[get_global_id(0)] = WIDE(convert_float, WIDTH)(FIRST_TERM(POSITIONS(get_global_id(0))));
    second[get_global_id(0)] = WIDE(convert_float, WIDTH)(SECOND_TERM(POSITIONS(get_global_id(0))));
}

kernel void write_triad(global uint* totals, global Floats* restrict out, uint key, global const Floats* restrict first,
                        global const Floats* restrict second) {
    out[get_global_id(0)] = first[get_global_id(0)] + (float)key * second[get_global_id(0)];
    count_launch(totals);
}

// Counts the vectors that are right, so that a check which never ran cannot pass.
kernel void count_right(global uint* totals, global const Words* out, uint key, int is_triad) {
    size_t at = get_group_id(0) * get_local_size(0) * CHECKS + get_local_id(0);
    uint right = 0;
    for (int check = 0; check < CHECKS; check++, at += get_local_size(0)) {
        Words positions = POSITIONS(at);
        Floats sums = WIDE(convert_float, WIDTH)(FIRST_TERM(positions) + key * SECOND_TERM(positions));
        right += all(out[at] == (is_triad ? WIDE(as_uint, WIDTH)(sums) : WORD(positions, key)));
    }
    totals[get_global_id(0)] += right;
}
