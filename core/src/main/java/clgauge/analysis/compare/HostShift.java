package clgauge.analysis.compare;

import clgauge.model.Conditions;
import clgauge.model.Run;
import clgauge.model.RunSummary;
import clgauge.model.Yardstick;
import java.util.Optional;

/**
 * Says how much slower the host itself ran in one run than in another, by one yardstick.
 *
 * @param log is the logarithm of the ratio of the yardstick's times, and is negative if the host ran faster
 */
public record HostShift(Yardstick yardstick, double log) {
    /** Fewer readings show a moment, not a run. */
    private static final int LEAST_READINGS = 3;

    /** Yardsticks differ by this much between runs on a steady machine. */
    private static final double NOTABLE = 0.02;

    /** Returns nothing unless both runs timed the same code, under the same JVM, on the same model of processor. */
    public static Optional<HostShift> between(RunSummary earlier, RunSummary later, Yardstick yardstick) {
        Run before = earlier.info();
        Run after = later.info();
        if (before == null
                || after == null
                || before.conditions() == null
                || after.conditions() == null
                || !before.host().cpu().equals(after.host().cpu())
                || !before.conditions()
                        .yardstickRuntime()
                        .equals(after.conditions().yardstickRuntime())) {
            return Optional.empty();
        }
        double log = Math.log(time(after.conditions(), yardstick) / time(before.conditions(), yardstick));
        return Double.isFinite(log) ? Optional.of(new HostShift(yardstick, log)) : Optional.empty();
    }

    private static double time(Conditions conditions, Yardstick yardstick) {
        Conditions.Reading reading = conditions.yardsticks().get(yardstick);
        return reading == null || reading.readings() < LEAST_READINGS ? Double.NaN : reading.microseconds();
    }

    public boolean isNotable() {
        return Math.abs(log) >= NOTABLE;
    }

    public String sentence() {
        String work = switch (yardstick) {
            case PROCESSOR -> "computing";
            case MEMORY -> "copying memory";
            case WAKING -> "waking threads";
        };
        return "the host itself ran " + Math.round(100 * Math.expm1(Math.abs(log))) + "% "
                + (log > 0 ? "slower" : "faster") + " at " + work;
    }
}
