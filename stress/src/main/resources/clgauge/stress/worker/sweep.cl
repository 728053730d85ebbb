// Checks what memory holds and writes what it is to hold next, in one pass. SweepKernels.java puts these before it:
// WIDTH, the 64-bit words in one access; MEMORY, LOAD and STORE for the kind of object; and PATTERN_CASES.
#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define WORDS JOIN(ulong, WIDTH)
#if WIDTH == 2
#define LANES ((ulong2)(0, 1))
#define FOLD(v) ((v).x | (v).y)
#else
#define LANES ((ulong8)(0, 1, 2, 3, 4, 5, 6, 7))
#define FOLD(v) fold8(v)
#endif
// Each work-item takes 64 bytes.
#define EACH (8 / WIDTH)

// DeviceReport.java reads this. The counts are those of one step, and so fit 32 bits.
typedef struct {
    uint launches;
    uint noted;
    uint flipped[2][64];
    struct {
        uint words, bits, inverted_lowest, highest;
    } buckets[BUCKETS];
    struct {
        ulong word, expected, found;
    } first[MOST_NOTED];
} Report;

ulong fold8(ulong8 words) {
    ulong4 four = words.lo | words.hi;
    ulong2 two = four.lo | four.hi;
    return two.x | two.y;
}

// A content is its pattern's number with an inversion in the lowest bit, a key, a variant, and the index of word 0.
WORDS value_of(ulong4 content, ulong word) {
    ulong key = content.y, variant = content.z, index = content.w + word;
    WORDS value = 0;
    switch ((uint)content.x >> 1) { PATTERN_CASES }
    return value ^ -(content.x & 1);
}

// Counts wrong words, and returns whether one of them is among the first `keep`. `word` counts from the step's start.
bool note(WORDS found_words, WORDS expected_words, uint word, uint bucket_shift, uint keep, global Report* report) {
    ulong found[WIDTH], expected[WIDTH];
    JOIN(vstore, WIDTH)(found_words, 0, found);
    JOIN(vstore, WIDTH)(expected_words, 0, expected);
    uint words = 0, bits = 0, lowest = 0, highest = 0, bucket = word >> bucket_shift;
    for (uint lane = 0; lane < WIDTH; lane++) {
        if (found[lane] != expected[lane]) {
            lowest = words++ == 0 ? word + lane : lowest;
            highest = word + lane;
            bits += (uint)popcount(found[lane] ^ expected[lane]);
        }
    }
    atomic_add(&report->buckets[bucket].bits, bits);
    // Looking first spares most of the atomic operations when every word is wrong.
    if (~lowest > report->buckets[bucket].inverted_lowest) {
        atomic_max(&report->buckets[bucket].inverted_lowest, ~lowest);
    }
    if (highest > report->buckets[bucket].highest) {
        atomic_max(&report->buckets[bucket].highest, highest);
    }
    bool kept = false;
    if (atomic_add(&report->buckets[bucket].words, words) < BUCKET_QUOTA) {
        for (uint lane = 0; lane < WIDTH; lane++) {
            ulong wrong = found[lane] ^ expected[lane];
            uint slot = wrong == 0 ? MOST_NOTED : atomic_inc(&report->noted);
            if (slot < MOST_NOTED) {
                report->first[slot].word = word + lane;
                report->first[slot].expected = expected[lane];
                report->first[slot].found = found[lane];
                kept |= slot < keep;
            }
            for (; wrong != 0; wrong &= wrong - 1) {
                uint bit = (uint)popcount(~wrong & (wrong - 1));
                atomic_inc(&report->flipped[found[lane] >> bit & 1][bit]);
            }
        }
    }
    return kept;
}

// `first` and `step_first` count words from the object's start. A content whose first field is 0 is none.
kernel void sweep(MEMORY, ulong geometry, ulong first, ulong step_first, ulong4 held, ulong4 next, uint descending,
                  uint changes_only, uint bucket_shift, uint keep, global Report* report) {
    ulong group = descending ? get_num_groups(0) - 1 - get_group_id(0) : get_group_id(0);
    // Neighbouring work-items take neighbouring words, and all loads are under way before the first is used.
    ulong start = first + (group * get_local_size(0) * EACH + get_local_id(0)) * WIDTH;
    ulong stride = get_local_size(0) * WIDTH;
    WORDS found[EACH];
#pragma unroll
    for (uint i = 0; i < EACH; i++) {
        found[i] = held.x != 0 ? LOAD(start + i * stride) : (WORDS)0;
    }
#pragma unroll
    for (uint i = 0; i < EACH; i++) {
        ulong word = start + i * stride;
        WORDS expected = value_of(held, word);
        // A word that is kept stays wrong, so that the host can read it a second time.
        bool kept = FOLD(found[i] ^ expected) != 0 && note(found[i], expected, (uint)(word - step_first), bucket_shift, keep, report);
        if (next.x != 0 && !kept) {
            WORDS value = value_of(next, word);
            if (!changes_only || FOLD(value ^ expected) != 0) {
                STORE(word, value);
            }
        }
    }
    // The last work-item counts the launch, so that one that the driver dropped cannot pass for a clean one.
    if (get_global_id(0) == get_global_size(0) - 1) {
        atomic_inc(&report->launches);
    }
}
