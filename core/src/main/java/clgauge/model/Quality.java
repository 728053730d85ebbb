package clgauge.model;

import org.jspecify.annotations.Nullable;

/**
 * Says how a case's sampling went.
 *
 * @param bound is null where the run did not record it
 * @param retaken counts the disturbed samples that were set aside
 * @param disturbed is true if the figure rests on disturbed samples, for want of others
 * @param fellShort is true if the interval is wider than the precision that was asked for, or rests on too few samples
 */
public record Quality(@Nullable Bound bound, int retaken, boolean disturbed, boolean fellShort) {
    public static final Quality UNRECORDED = new Quality(null, 0, false, false);
}
