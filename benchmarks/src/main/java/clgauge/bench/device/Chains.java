package clgauge.bench.device;

import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Kernel;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Shapes a launch of a kernel in which each work-item runs independent chains of arithmetic, in rounds of equal steps.
 * Effort first fills the device with work-items, then adds rounds, and then work-items again.
 */
record Chains(long items, int rounds) {
    // These three must match the kernels.
    static final int COUNT = 8;
    static final int STEPS_PER_ROUND = 32;
    static final int START_VALUES = 16;

    private static final int FILLING_EFFORT = 3;
    /** More rounds would take the values past what a half holds exactly. */
    private static final int ROUND_EFFORT = 9;
    /** The cap ends the tuning even if a launch never takes long enough. */
    static final int MOST_EFFORT = FILLING_EFFORT + ROUND_EFFORT + 5;

    static Chains of(DeviceInfo device, Kernel kernel, int effort) {
        int inRounds = Math.clamp(effort - FILLING_EFFORT, 0, ROUND_EFFORT);
        // The count of rounds is odd, so that it still shows in a value that wraps.
        return new Chains(
                (device.limits().computeUnits() * Math.max(START_VALUES, kernel.groupSize())) << (effort - inRounds),
                (1 << inRounds) | 1);
    }

    double steps(int width) {
        return (double) items * COUNT * width * rounds * STEPS_PER_ROUND;
    }

    /** Sums every lane's result. Lane by lane, the chains start at 0, 1, 2 and so on above the work-item's own start. */
    int sum(int width, IntUnaryOperator resultFromStart) {
        int[] results = IntStream.range(0, START_VALUES + COUNT * width)
                .map(resultFromStart)
                .toArray();
        return (int) (items / START_VALUES)
                * IntStream.range(0, START_VALUES)
                        .map(start -> Arrays.stream(results, start, start + COUNT * width)
                                .sum())
                        .sum();
    }
}
