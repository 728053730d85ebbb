package clgauge.harness.worker;

import clgauge.opencl.Context;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Platforms;
import clgauge.process.Job;
import clgauge.process.SharedValue;
import clgauge.process.Signal;
import clgauge.programs.BundledPrograms;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** Says what is left of a driver's caches in a process that has them switched off, as far as we know how. */
public enum Coldness {
    /** Building the same program again takes as long as a new one does. */
    COLD,

    /** The driver remembers programs all the same. */
    STILL_CACHES,

    UNKNOWN;

    private static final SharedValue<Coldness> FOUND = new SharedValue<>("", Coldness.class);

    /** Returns what {@link Probe} found for this run. */
    public static Coldness found() {
        return FOUND.loadOrSave(() -> UNKNOWN);
    }

    /** Times new programs against repeated ones, in their build and their first launch, in a process whose caches are off. */
    public record Probe(DeviceInfo device) implements Job<Signal> {
        /** The caches that we have measured save at least half, and noise does not take that much from the quickest of a few. */
        private static final double CACHED_SHARE = 0.7;

        /** A launch that compiles nothing is so short that any noise would pass for a cache. */
        private static final double LEAST_SAVING_NANOSECONDS = 2e6;

        private static final int LEAST_PROGRAMS = 3;

        /** Other work can slow a few new builds, so what looks like a cache must last this long. */
        private static final int MOST_PROGRAMS = 7;

        @Override
        public Signal run() {
            Context context = new Context(Platforms.find(device));
            List<long[]> fresh = new ArrayList<>();
            List<long[]> repeated = new ArrayList<>();
            // The very first build also loads the compiler, and the quickest of the others counts.
            boolean cached = true;
            for (int program = 0; program < MOST_PROGRAMS && cached; program++) {
                String salt = BundledPrograms.newSalt();
                fresh.add(WarmCompiler.buildAndRun(context, salt));
                if (program > 0) {
                    repeated.add(WarmCompiler.buildAndRun(context, salt));
                }
                cached = program + 1 < LEAST_PROGRAMS || isCached(fresh, repeated, 0) || isCached(fresh, repeated, 1);
            }
            FOUND.save(cached ? STILL_CACHES : COLD);
            return Signal.DONE;
        }

        private static boolean isCached(List<long[]> fresh, List<long[]> repeated, int phase) {
            ToLongFunction<List<long[]>> quickest = times ->
                    times.stream().mapToLong(phases -> phases[phase]).min().orElseThrow();
            return (double) quickest.applyAsLong(repeated)
                    < CACHED_SHARE * (double) quickest.applyAsLong(fresh) - LEAST_SAVING_NANOSECONDS;
        }
    }
}
