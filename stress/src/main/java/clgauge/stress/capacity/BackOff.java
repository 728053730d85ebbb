package clgauge.stress.capacity;

import clgauge.stress.records.StressResult;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/**
 * The search for the largest size that works, in MiB. It tries the target, then 99% and 98% of it, since most drivers
 * keep only a little for themselves, and then bisects.
 */
public final class BackOff {
    private final long target;
    private final long passMark;
    private final long floor;
    private long works;
    private long fails;

    public BackOff(long target, double requiredPercent) {
        this.target = target;
        this.floor = Math.max(target / 8 + 1, (long) Math.ceil(target * requiredPercent / 100));
        this.passMark = Math.max(floor, Math.ceilDiv(target * 98, 100));
        this.fails = target + 1;
    }

    /** The size to try next; none once the limit is known to a hundredth of the target, and the verdict is certain. */
    public OptionalLong next() {
        if (fails > target) {
            return works == target ? OptionalLong.empty() : OptionalLong.of(target);
        }
        boolean coarse = fails - works > resolution();
        return LongStream.of(
                        coarse ? Math.ceilDiv(target * 99, 100) : 0, passMark, coarse ? (works + fails) / 2 : 0, floor)
                .filter(size -> size > works && size < fails)
                .findFirst();
    }

    private long resolution() {
        return Math.max(1, Math.min(Math.ceilDiv(target, 100), fails / 50));
    }

    public void record(long size, boolean worked) {
        if (worked) {
            works = size;
        } else {
            fails = size;
            // A size that worked before has now failed: nothing below it can be taken on trust.
            works = works >= size ? 0 : works;
        }
    }

    public long achieved() {
        return works;
    }

    public StressResult.Status verdict() {
        return works >= passMark
                ? StressResult.Status.PASS
                : works >= floor ? StressResult.Status.REDUCED : StressResult.Status.FAIL;
    }

    public long floor() {
        return floor;
    }
}
