#define LINE_WORDS 16

// The device's twin of MemoryLatency.line: which line comes at each place of the chain. Every step can be undone, so no two
// places share a line.
uint line(uint place, uint lines) {
    uint bits = 32 - clz(lines - 1), mask = (1u << bits) - 1;
    do {
        for (int round = 0; round < 3; round++) {
            place = (place * 0x9E3779B1u + 1) & mask;
            place ^= place >> (bits + 1) / 2;
        }
    } while (place >= lines);
    return place;
}

kernel void link_chain(global uint* memory, uint lines) {
    uint place = get_global_id(0);
    if (place < lines) {
        memory[line(place, lines) * LINE_WORDS] = line((place + 1) % lines, lines) * LINE_WORDS;
    }
}

// One group first reads the chain's last lines side by side, which leaves the caches as following it would. Then its first
// work-item follows the chain. state[0] is where that stands, and state[1] counts its loads.
kernel void chase(global uint* state, global const uint* memory, uint lines, uint fetched, uint loads) {
    uint seen = 0;
    for (uint place = lines - fetched + get_local_id(0); place < lines; place += get_local_size(0)) {
        // The order matters only where they may not all fit.
        seen |= memory[(loads > 0 ? place : line(place, lines)) * LINE_WORDS];
    }
    if (seen % LINE_WORDS != 0) {
        // No link has these bits, but the compiler cannot know that, and so keeps the reads.
        state[1] = 0;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        uint at = state[0], done = 0;
#pragma unroll 8
        for (; done < loads; done++) {
            at = memory[at];
        }
        state[0] = at;
        state[1] += done;
    }
}
