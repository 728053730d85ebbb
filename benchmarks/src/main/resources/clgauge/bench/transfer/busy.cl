// Keeps the arithmetic units busy and leaves the memory alone. The host passes a factor of 1, so a word counts its steps.
kernel void keep_busy(global uint* totals, uint steps, uint factor) {
    uint x = 0;
    for (uint step = 0; step < steps; step++) {
        x = x * factor + 1;
    }
    totals[get_global_id(0)] += x;
}
