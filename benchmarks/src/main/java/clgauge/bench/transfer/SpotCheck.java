package clgauge.bench.transfer;

import clgauge.common.Sizes;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Chooses a byte to poison before a transfer and to check after it. Without this, one real transfer would vouch for
 * all the others in its iteration. Small transfers are checked one time in 32, at random: a cache line that the host
 * has just touched slows the DMA that follows.
 */
final class SpotCheck {
    /** From this size on, one touched cache line is too small a part of the transfer to matter. */
    private static final long ALWAYS_FROM_BYTES = Sizes.MIB;

    /** Checks this rare hardly move the mean, and an iteration of small transfers still gets many. */
    private static final int ONE_IN = 32;

    private boolean due;
    private int choice;

    /** Decides for the next transfer, and returns whether it is to be checked. */
    boolean next(long bytes) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        choice = random.nextInt(Integer.MAX_VALUE);
        due = bytes >= ALWAYS_FROM_BYTES || random.nextInt(ONE_IN) == 0;
        return due;
    }

    boolean isDue() {
        return due;
    }

    int position(int size) {
        return choice % size;
    }
}
