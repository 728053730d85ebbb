package clgauge.analysis.compare;

import clgauge.model.Bound;
import org.jspecify.annotations.Nullable;

/** Says how far rounds and forks may disagree on one case, on the log scale. */
public final class MethodStep {
    /** Cold loads on PoCL differ by up to 15% between the methods, and this leaves room beyond that. */
    private static final double USUAL = Math.log(1.25);

    /** A CPU driver's small commands take half the time while its threads share a processor, as they often do in a fork. */
    private static final double SCHEDULER = Math.log(2.5);

    private MethodStep() {}

    public static double largest(@Nullable Bound bound) {
        return bound == Bound.HOST_SCHEDULER ? SCHEDULER : USUAL;
    }
}
