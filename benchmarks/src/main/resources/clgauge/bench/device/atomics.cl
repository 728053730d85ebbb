// The mask gives each work-item a counter of its own, or all of them one. It and the amount are arguments, so that the
// compiler cannot join the additions of neighbouring work-items into one.
kernel void add_global(global uint* totals, int rounds, uint mask, uint amount) {
    volatile global uint* counter = totals + (get_global_id(0) & mask);
    for (int round = 0; round < rounds; round++) {
        atomic_add(counter, amount);
    }
}

kernel void add_local(global uint* totals, int rounds, uint mask, uint amount) {
    local uint counters[256];
    counters[get_local_id(0)] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int round = 0; round < rounds; round++) {
        atomic_add(counters + (get_local_id(0) & mask), amount);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    totals[get_global_id(0)] += counters[get_local_id(0)];
}
