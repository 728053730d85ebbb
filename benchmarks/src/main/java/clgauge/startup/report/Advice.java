package clgauge.startup.report;

import clgauge.startup.records.SetSeries;
import clgauge.startup.records.Start;
import java.util.Optional;
import java.util.stream.Stream;

/** Says in one sentence what would shorten a set's start most. */
final class Advice {
    /** One start of each kind cannot show a smaller gain, which would not be worth new code either. */
    private static final double LEAST_GAIN = 0.15;

    private static final double LEAST_GAIN_MICROSECONDS = 50_000;

    private Advice() {}

    private static boolean gains(SetFigures figures, Start before, Start after) {
        return figures.time(before) - figures.time(after)
                > Math.max(LEAST_GAIN * figures.time(before), LEAST_GAIN_MICROSECONDS);
    }

    /** Gives none if a start that it would weigh is missing. */
    static Optional<String> of(SetFigures figures) {
        if (Stream.of(Start.FIRST, Start.CACHED, Start.BINARIES).anyMatch(start -> Double.isNaN(figures.time(start)))) {
            return Optional.empty();
        }
        boolean helpsEmptyCache = gains(figures, Start.FIRST, Start.BINARIES_FIRST);
        String withEmptyCache = " from " + figures.shown(Start.FIRST) + " to " + figures.shown(Start.BINARIES_FIRST);
        String advice;
        if (gains(figures, Start.CACHED, Start.BINARIES)) {
            advice = "Save the binaries, which cuts each later start from " + figures.shown(Start.CACHED) + " to "
                    + figures.shown(Start.BINARIES)
                    + (helpsEmptyCache ? ", and one with an empty driver cache" + withEmptyCache : "");
        } else if (helpsEmptyCache) {
            advice = "The driver's cache already brings a later start down to " + figures.shown(Start.CACHED)
                    + ", so save binaries only for machines where that cache starts empty, which cuts their start"
                    + withEmptyCache;
        } else {
            advice = "Saving binaries gains little, as a later start takes " + figures.shown(Start.CACHED)
                    + " without them and " + figures.shown(Start.BINARIES) + " with them";
        }
        return Optional.of(advice
                + (gains(figures, Start.FIRST, Start.THREADS)
                        ? "; and build on " + Math.round(figures.of(Start.THREADS, SetSeries.THREADS))
                                + " threads, which cuts the first ever start to " + figures.shown(Start.THREADS) + "."
                        : "."));
    }
}
