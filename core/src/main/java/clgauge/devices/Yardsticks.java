package clgauge.devices;

import static java.nio.charset.StandardCharsets.US_ASCII;

import clgauge.common.Sizes;
import clgauge.model.Yardstick;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/**
 * Times each {@link Yardstick} now and then, between samples. Their time lies in the hardware and the system, and not
 * in the code that a JIT compiler makes of them.
 */
public final class Yardsticks implements AutoCloseable {
    /** Raise this with any change to the work, so that old readings are not held against new ones. */
    private static final int VERSION = 2;

    /** This much text fits a core's own caches, and decoding it is long against the cost of reading the clock. */
    private static final int DECODED_BYTES = (int) (128 * Sizes.KIB);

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
    private final Inflater inflater = new Inflater();
    private final byte[] encoded = encodedText();
    private final byte[] decoded = new byte[DECODED_BYTES];
    private long lastReading = System.nanoTime() - PAUSE.toNanos();

    public Yardsticks() {

        sleeper.start();
        // The first call into zlib links it, which no reading should include.
        decode();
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
                case PROCESSOR -> decode();
                case MEMORY -> destination.put(0, source, 0, COPIED_BYTES);
                case WAKING -> wake();
            }
            lastReading = System.nanoTime();
            microseconds.computeIfAbsent(yardstick, _ -> new ArrayList<>()).add((double) (lastReading - start) / 1e3);
        }
    }

    /** Makes the same run of words every time, some common and some rare, as in a program's source. */
    private static byte[] encodedText() {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        while (text.length() < DECODED_BYTES) {
            text.append(Integer.toString(7919 * random.nextInt(1 + random.nextInt(2000)), Character.MAX_RADIX))
                    .append(' ');
        }
        try (Deflater deflater = new Deflater(Deflater.BEST_SPEED)) {
            deflater.setInput(text.toString().getBytes(US_ASCII));
            deflater.finish();
            byte[] encoded = new byte[DECODED_BYTES];
            return Arrays.copyOf(encoded, deflater.deflate(encoded));
        }
    }

    /** Like a compiler, and unlike a chain of arithmetic, zlib slows when another hardware thread shares its core. */
    private void decode() {
        inflater.reset();
        inflater.setInput(encoded);
        try {
            inflater.inflate(decoded);
        } catch (DataFormatException e) {
            throw new IllegalStateException(e);
        }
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
        inflater.close();
    }
}
