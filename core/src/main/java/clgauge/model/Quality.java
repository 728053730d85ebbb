package clgauge.model;

import org.jspecify.annotations.Nullable;

/**
 * How a case's sampling went.
 *
 * @param bound null where the run did not record it
 * @param retaken how many disturbed samples were set aside
 * @param disturbed whether the figure rests on disturbed samples, for want of others
 * @param fellShort whether the interval is wider than the precision that was asked for
 */
public record Quality(@Nullable Bound bound, int retaken, boolean disturbed, boolean fellShort) {
    public static final Quality UNRECORDED = new Quality(null, 0, false, false);
}
