package clgauge.harness.worker;

import clgauge.opencl.Context;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Platforms;
import clgauge.process.Job;
import clgauge.process.SharedValue;
import clgauge.process.Signal;
import clgauge.programs.BundledPrograms;
import java.util.LongSummaryStatistics;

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

    /** Times new programs against repeated ones, to their first result, in a process whose caches are off. */
    public record Probe(DeviceInfo device) implements Job<Signal> {
        /** The caches that we have measured save at least half, and noise does not take that much from the quickest of a few. */
        private static final double CACHED_SHARE = 0.7;

        private static final int PROGRAMS = 3;

        @Override
        public Signal run() {
            Context context = new Context(Platforms.find(device));
            LongSummaryStatistics fresh = new LongSummaryStatistics();
            LongSummaryStatistics repeated = new LongSummaryStatistics();
            // The very first build also loads the compiler, and the quickest of the others counts.
            for (int program = 0; program < PROGRAMS; program++) {
                String salt = BundledPrograms.newSalt();
                fresh.accept(WarmCompiler.buildAndRun(context, salt));
                if (program > 0) {
                    repeated.accept(WarmCompiler.buildAndRun(context, salt));
                }
            }
            FOUND.save((double) repeated.getMin() < CACHED_SHARE * (double) fresh.getMin() ? STILL_CACHES : COLD);
            return Signal.DONE;
        }
    }
}
