package clgauge.analysis.compare;

/**
 * Holds the limits that a comparison goes by, as fractions.
 *
 * @param threshold is the least change that is called better or worse
 * @param tolerance is the slowdown that each case must rule out for the gate to pass
 */
public record Criteria(double threshold, double tolerance) {
    /** The threshold equals a run's usual precision, and the tolerance is wide so that noisy cases can settle. */
    public static final Criteria USUAL = new Criteria(0.03, 0.25);
}
