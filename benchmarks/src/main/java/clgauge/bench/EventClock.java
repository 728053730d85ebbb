package clgauge.bench;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import clgauge.harness.worker.TrialNotes;
import clgauge.model.Figure;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Driver;
import clgauge.opencl.Event;
import java.time.Duration;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes commands' durations on the device's own clock. */
public final class EventClock {
    /** Even an operation that outlasts the pass is repeated, so that the mean never rests on one. */
    private static final int LEAST_OPERATIONS = 2;

    /** A mean needs less of the pass's time than percentiles would. */
    private static final int SHARE_OF_TIME = 3;

    /** The two clocks may differ by this share, and by a coarse timer's steps, and still be the same. */
    private static final double DRIFT = 0.05;

    private static final double STEP_NANOSECONDS = 100_000;

    /** Holds when one command ended by the device's clock, and the times on the host's that it must lie between. */
    private record Mark(long ended, long hostBefore, long hostAfter) {}

    private final Driver driver;
    private long busy;
    private @Nullable Mark first;
    private @Nullable Mark last;
    private boolean advances = true;
    private boolean ordered = true;

    public EventClock(DeviceInfo device) {
        driver = device.driver();
    }

    /** Runs {@code operation}, which has the clock {@link #time} each of its commands, several times; notes the mean. */
    public static void measure(DeviceInfo device, TrialNotes notes, Duration time, Consumer<EventClock> operation) {
        EventClock clock = new EventClock(device);
        // The first command on a queue pays for setting it up.
        operation.accept(clock);
        clock.busy = 0;
        int operations = 0;
        for (long start = System.nanoTime();
                operations < LEAST_OPERATIONS || System.nanoTime() - start < time.toNanos() / SHARE_OF_TIME;
                operations++) {
            operation.accept(clock);
        }
        double mean = (double) clock.busy / operations;
        clock.unit(notes).stream()
                .filter(_ -> mean > 0)
                .forEach(unit -> notes.metric(Figure.DEVICE_TIME, mean * unit / 1e3, "us"));
    }

    /** Waits for the command that {@code enqueue} puts on a profiling queue. */
    public Event.Timestamps time(Consumer<Event> enqueue) {
        try (Event event = new Event()) {
            long before = System.nanoTime();
            enqueue.accept(event);
            event.await();
            Event.Timestamps times = event.timestamps();
            ordered &= times.areOrdered();
            advances &= last == null || Long.compareUnsigned(times.ended(), last.ended()) > 0;
            last = new Mark(times.ended(), before, System.nanoTime());
            first = requireNonNullElse(first, last);
            busy += times.ended() - times.started();
            return times;
        }
    }

    /** Returns the nanoseconds in one unit of the timestamps. If they cannot be trusted it returns nothing, and the notes say why. */
    public OptionalDouble unit(TrialNotes notes) {
        Mark from = requireNonNull(first);
        Mark to = requireNonNull(last);
        double units = (double) (to.ended() - from.ended());
        double least = (double) (to.hostBefore() - from.hostAfter()) * (1 - DRIFT) - STEP_NANOSECONDS;
        double most = (double) (to.hostAfter() - from.hostBefore()) * (1 + DRIFT) + STEP_NANOSECONDS;
        double[] fitting = driver.eventUnits().stream()
                .mapToDouble(Double::doubleValue)
                .filter(unit -> units * unit >= least && units * unit <= most)
                .toArray();
        if (ordered && advances && fitting.length == 1) {
            return OptionalDouble.of(fitting[0]);
        }
        notes.remark("no device time: "
                + (!ordered
                        ? "an event's timestamps were out of order"
                        : !advances
                                ? "the event clock stands still"
                                : "the event clock does not keep the host's pace"));
        return OptionalDouble.empty();
    }
}
