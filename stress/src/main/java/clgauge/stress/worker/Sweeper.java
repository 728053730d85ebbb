package clgauge.stress.worker;

import clgauge.common.Sizes;
import clgauge.opencl.HostMemory;
import clgauge.stress.capacity.Layout;
import clgauge.stress.memory.Content;
import clgauge.stress.memory.ErrorCollector;
import clgauge.stress.records.ErrorMap;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Carries out sweeps in steps that are short enough for a display's watchdog, and looks into each wrong word. */
final class Sweeper {
    /** Steps double while they are quicker than this, and halve when they take four times as long. */
    private static final Duration BRIEF_STEP = Duration.ofMillis(50);

    /** The kernel counts a step's words in 32 bits. */
    private static final long LARGEST_STEP = 8 * Sizes.GIB;

    /** One driver did not return from a fill of 8 GiB, so its own copies stay well below that. */
    private static final long LARGEST_COPY = Sizes.GIB;

    private final SweepKernels kernels;
    private final List<Allocation> objects;
    private final CacheEvictor evictor;
    private final ErrorCollector errors;
    private final Findings findings;
    private final Consumer<String> progress;

    /** A MiB is whole rows of any image. */
    private final HostMemory window = HostMemory.pageable((int) Sizes.MIB);

    private long stepBytes = Sizes.MIB;
    private double bytesMoved;

    Sweeper(
            SweepKernels kernels,
            List<Allocation> objects,
            CacheEvictor evictor,
            Findings findings,
            Consumer<String> progress) {
        this.kernels = kernels;
        this.objects = objects;
        this.evictor = evictor;
        this.findings = findings;
        this.progress = progress;
        errors = findings.collector(
                ErrorMap.Source.MEMORY, objects.stream().map(Allocation::bytes).toList());
    }

    /** Returns the bytes that have been read and written so far, without those that only evict or examine. */
    double bytesMoved() {
        return bytesMoved;
    }

    /** Returns whether every word that it checked was right. {@code writtenShare} counts where only changes are written. */
    boolean sweep(Step whole, double writtenShare) {
        long before = errors.words();
        Allocation object = whole.object();
        for (long done = 0; done < whole.length(); ) {
            long length = Math.min(stepBytes, whole.length() - done);
            long offset = whole.offset() + (whole.order() == Step.Order.DOWN ? whole.length() - done - length : done);
            long start = System.nanoTime();
            if (whole.held() == null || whole.next() == null || object.checksAndWritesAtOnce()) {
                run(new Step(
                        object,
                        offset,
                        length,
                        whole.held(),
                        whole.next(),
                        whole.held() == null ? Step.Order.UP : whole.order(),
                        errors.hasRoomForWords() ? ErrorCollector.MOST_WORDS : 0));
            } else {
                run(Step.checking(object, offset, length, whole.held()));
                run(Step.writing(object, offset, length, whole.next()));
            }
            long nanoseconds = System.nanoTime() - start;
            if (nanoseconds < BRIEF_STEP.toNanos() && length == stepBytes) {
                stepBytes = Math.min(2 * stepBytes, LARGEST_STEP);
            } else if (nanoseconds > 4 * BRIEF_STEP.toNanos()) {
                stepBytes = Math.max(Sizes.MIB, stepBytes / 2);
            }
            done += length;
            progress.accept((whole.held() == null ? "filling" : "checking") + " object " + object.number() + " of "
                    + objects.size() + ", " + 100 * (offset + length) / object.bytes() + "%");
        }
        double written =
                whole.next() == null ? 0 : whole.held() != null && object.checksAndWritesAtOnce() ? writtenShare : 1;
        bytesMoved += (double) whole.length() * (written + (whole.held() == null ? 0 : 1));
        return errors.words() == before;
    }

    void copy(Allocation object, long from, long to, long length) {
        for (long done = 0; done < length; done += LARGEST_COPY) {
            long part = Math.min(LARGEST_COPY, length - done);
            evictor.beforeReading(object, from + done, part);
            object.copy(from + done, to + done, part);
            kernels.device.queue.finish();
            evictor.touched(object, from + done, part);
            evictor.touched(object, to + done, part);
            progress.accept("moving blocks in object " + object.number() + " of " + objects.size());
        }
        bytesMoved += 2.0 * (double) length;
    }

    private void run(Step step) {
        Content held = step.held();
        if (held != null) {
            evictor.beforeReading(step.object(), step.offset(), step.length());
        }
        step.object().enqueue(step);
        List<DeviceReport.Noted> wrong = kernels.report.collect(step, errors);
        evictor.touched(step.object(), step.offset(), step.length());
        if (held != null && !wrong.isEmpty()) {
            // The kernel notes words in no order, and only the first that it noted are sure to be as it found them.
            wrong.forEach(word -> {
                ErrorMap.Place place = new ErrorMap.Place(step.object().number(), word.offset());
                errors.addWord(
                        place,
                        held.resting(),
                        () -> examine(
                                step, held, place, word, step.next() == null || wrong.indexOf(word) < step.keep()));
            });
            Optional.ofNullable(step.next())
                    .ifPresent(next -> wrong.stream()
                            .limit(step.keep())
                            .map(word -> Layout.wholeMebibytes(word.offset()))
                            .distinct()
                            .forEach(offset -> run(Step.writing(step.object(), offset, Sizes.MIB, next))));
            findings.changed();
        }
    }

    private ErrorMap.Word examine(
            Step step, Content held, ErrorMap.Place place, DeviceReport.Noted word, boolean stillThere) {
        Long secondRead = null;
        Long afterRewrite = null;
        if (stillThere) {
            secondRead = readFromMemory(step.object(), word.offset());
            window.bytes().putLong((int) (word.offset() % Sizes.MIB), word.expected());
            step.object().write(Layout.wholeMebibytes(word.offset()), window, true);
            afterRewrite = readFromMemory(step.object(), word.offset());
        }
        ErrorMap.Place home = held.homesOf(word.found())
                .filter(other -> !other.equals(place)
                        && other.object() < objects.size()
                        && other.offset() < objects.get(other.object()).bytes())
                .findFirst()
                .orElse(null);
        return new ErrorMap.Word(
                place, held.name(), word.expected(), word.found(), secondRead, afterRewrite, home, 1, held.resting());
    }

    /** Leaves the whole MiB around the word in {@code window}. */
    private long readFromMemory(Allocation object, long offset) {
        long start = Layout.wholeMebibytes(offset);
        evictor.beforeReading(object, start, Sizes.MIB);
        object.read(start, window, true);
        evictor.touched(object, start, Sizes.MIB);
        return window.bytes().getLong((int) (offset - start));
    }
}
