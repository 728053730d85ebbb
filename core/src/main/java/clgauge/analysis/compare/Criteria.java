package clgauge.analysis.compare;

/**
 * What a comparison goes by, as fractions.
 *
 * @param threshold the least change that is called better or worse
 * @param tolerance the slowdown that each case must rule out for the gate to pass
 */
public record Criteria(double threshold, double tolerance) {
    public static final Criteria USUAL = new Criteria(0.03, 0.25);
}
