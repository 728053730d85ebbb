// Reads memory only to fill the caches with it. The compiler cannot know that the store is all but never made.
kernel void pull(global const ulong2* memory, ulong first, global ulong* sink) {
    ulong2 words = memory[first + get_global_id(0)];
    if (words.x == 0x6A09E667F3BCC908UL && words.y == words.x + 1) {
        *sink = words.y;
    }
}
