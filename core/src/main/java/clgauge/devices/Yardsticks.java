package clgauge.devices;

import clgauge.common.Sizes;
import clgauge.model.Yardstick;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;

/**
 * Times each {@link Yardstick} now and then, between samples. Their time lies in the hardware and the system, and not
 * in the code that a JIT compiler makes of them.
 */
public final class Yardsticks implements AutoCloseable {
    /** Raise this with any change to the work, so that old readings are not held against new ones. */
    private static final int VERSION = 1;

    /** The chain is long against the cost of reading the clock, and short against the pause between readings. */
    private static final int MULTIPLICATIONS = 250_000;

    /** The copy must be larger than a core's caches, so that it times the memory. */
    private static final int COPIED_BYTES = (int) (32 * Sizes.MIB);

    /** One waking is too short and uneven to time alone. */
    private static final int WAKINGS = 20;

    /** A reading takes some 5 ms, so they cost a run under 2% of its time. */
    private static final Duration PAUSE = Duration.ofMillis(300);

    private final ByteBuffer source = ByteBuffer.allocateDirect(COPIED_BYTES);
    private final ByteBuffer destination = ByteBuffer.allocateDirect(COPIED_BYTES);
    private final Semaphore call = new Semaphore(0);
    private final Semaphore answer = new Semaphore(0);
    private final Thread sleeper =
            Thread.ofPlatform().daemon().name("yardstick").unstarted(this::answerCalls);
    private final Map<Yardstick, List<Double>> microseconds = new EnumMap<>(Yardstick.class);
    private long product = 1;
    private long lastReading = System.nanoTime() - PAUSE.toNanos();

    public Yardsticks() {

        sleeper.start();
        // The JIT compiler gets to the loop now, and not during a reading.
        for (int i = 0; i < 10; i++) {
            multiply();
        }
    }

    /** Describes what the readings depend on, beside the machine. */
    public static String runtime() {
        return "yardsticks " + VERSION + " on " + System.getProperty("java.vm.name") + " "
                + System.getProperty("java.vm.version") + " (" + System.getProperty("java.vm.info") + ")";
    }

    /** Takes a reading of each, unless the last one is recent. Nothing else of ours may be running. */
    public void readIfDue() {
        if (System.nanoTime() - lastReading < PAUSE.toNanos()) {
            return;
        }
        for (Yardstick yardstick : Yardstick.values()) {
            long start = System.nanoTime();
            switch (yardstick) {
                case PROCESSOR -> multiply();
                case MEMORY -> destination.put(0, source, 0, COPIED_BYTES);
                case WAKING -> wake();
            }
            lastReading = System.nanoTime();
            microseconds.computeIfAbsent(yardstick, _ -> new ArrayList<>()).add((double) (lastReading - start) / 1e3);
        }
    }

    /** Each step needs the one before it, so no compiler can reorder or shorten them. */
    private void multiply() {
        long value = product;
        for (int step = 0; step < MULTIPLICATIONS; step++) {
            value *= 0x9E3779B97F4A7C15L;
            value ^= value >>> 29;
        }
        product = value;
    }

    private void wake() {
        for (int i = 0; i < WAKINGS; i++) {
            call.release();
            answer.acquireUninterruptibly();
        }
    }

    private void answerCalls() {
        try {
            while (true) {
                call.acquire();
                answer.release();
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns each yardstick's times so far, in microseconds and oldest first. */
    public Map<Yardstick, List<Double>> readings() {
        return microseconds;
    }

    @Override
    public void close() {
        sleeper.interrupt();
    }
}
