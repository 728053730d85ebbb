package clgauge.analysis.history;

import clgauge.analysis.interval.Difference;

/** Models a history's noise as a first-order autoregression: one night resembles the last by {@code correlation}. */
record Noise(double sigma, double correlation, int degreesOfFreedom) {
    /** The variance formula divides by one minus the correlation, so the cautious estimate must stay below 1. */
    private static final double MOST_CORRELATION = 0.9;

    /** NaN marks a night that is left out. */
    static Noise of(double[] residuals, double leastSigma) {
        double squares = 0;
        double products = 0;
        int nights = 0;
        for (int i = 0; i < residuals.length; i++) {
            if (!Double.isNaN(residuals[i])) {
                nights++;
                squares += residuals[i] * residuals[i];
                products += i > 0 && !Double.isNaN(residuals[i - 1]) ? residuals[i] * residuals[i - 1] : 0;
            }
        }
        int freedom = Math.max(1, nights - 2);
        double seen = squares > 0 ? products / squares : 0;
        // A short history understates its correlation, and too little of it makes drift look like change:
        // add the estimator's bias and one standard error.
        double correlation = seen + (1 + 3 * seen) / nights + 1 / Math.sqrt(nights);
        return new Noise(
                Math.max(leastSigma, Math.sqrt(squares / freedom)),
                Math.clamp(correlation, 0, MOST_CORRELATION),
                freedom);
    }

    /** Tells whether the means of two stretches of nights lie too far apart for this noise, at {@code significance}. */
    boolean cannotExplain(double gap, int nights, int otherNights, double significance) {
        double error = Math.sqrt(varianceOfMean(nights) + varianceOfMean(otherNights));
        return gap > 0 && new Difference(gap, error, degreesOfFreedom).pValue() / 2 < significance;
    }

    /** Tells whether a line that was fitted through {@code nights} rises too far for this noise, from first to last. */
    boolean cannotExplainRise(double rise, int nights, double significance) {
        // A fitted line's rise has twelve times the variance of the mean.
        return rise > 0
                && new Difference(rise, Math.sqrt(12 * varianceOfMean(nights)), degreesOfFreedom).pValue() / 2
                        < significance;
    }

    private double varianceOfMean(int nights) {
        double r = correlation;
        double inflation = (1 + r) / (1 - r) - 2 * r * (1 - Math.pow(r, nights)) / (nights * (1 - r) * (1 - r));
        return sigma * sigma * inflation / nights;
    }
}
