package clgauge.analysis.interval;

/**
 * Decides when a case has enough samples, and what one more is worth until then.
 *
 * @param precision is the half-width of an interval that is narrow enough, as a fraction
 */
public record StoppingRule(double precision) {
    /** An imagined sample lies this many precisions off. With three, no case is settled before its eighth sample. */
    private static final double DOUBT = 3;

    /** The spread of a case's peers counts for only this many samples, so the case's own soon outweigh it. */
    private static final int WEIGHT_OF_PEERS = 2;

    /** From about this width on, a case leaves a gate at the usual tolerance unsettled, so it matters more and more. */
    private static final double WIDE = 0.08;

    /** A first or second sample is worth more than any narrowing, as there is no interval without them. */
    private static final double FIRST_INTERVAL = 100;

    /**
     * To stop as soon as the interval looks narrow would stop on lucky agreement, and so flatter it. This therefore adds
     * one imagined sample that lies far off, which only many real ones outweigh.
     */
    public boolean isSettled(double[] samples) {
        return Estimate.halfWidth(samples, 0) <= precision
                && Estimate.halfWidth(blend(samples, DOUBT * precision, 1), samples.length) <= precision;
    }

    /**
     * Says by how much one more sample is expected to narrow the interval. A few samples can agree by luck, so the
     * spread of similar cases counts too.
     *
     * @param priority scales the gain, except for the part that comes from the interval being wide
     */
    public double gain(double[] samples, double spreadOfPeers, double priority) {
        if (samples.length < 2) {
            return FIRST_INTERVAL;
        }
        double spread = blend(samples, spreadOfPeers, WEIGHT_OF_PEERS);
        return loss(Estimate.halfWidth(spread, samples.length), priority)
                - loss(Estimate.halfWidth(spread, samples.length + 1), priority);
    }

    private static double loss(double width, double priority) {
        // The extra weight is capped, or one hopeless case would take all the time.
        return priority * width + width * Math.pow(Math.min(width / WIDE, 2), 2);
    }

    private static double blend(double[] samples, double otherSpread, int weight) {
        int freedom = samples.length - 1;
        return Math.sqrt((weight * otherSpread * otherSpread + freedom * Math.pow(Estimate.relativeSpread(samples), 2))
                / (weight + freedom));
    }
}
