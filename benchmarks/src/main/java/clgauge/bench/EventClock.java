package clgauge.bench;

import clgauge.harness.worker.TrialNotes;
import clgauge.model.Figure;
import clgauge.opencl.Event;
import java.time.Duration;
import java.util.function.Consumer;

/** Takes commands' durations on the device's own clock. */
public final class EventClock {
    /** Even an operation that outlasts the pass is repeated, so that the mean never rests on one. */
    private static final int LEAST_OPERATIONS = 2;

    /** A mean needs less of the pass's time than percentiles would. */
    private static final int SHARE_OF_TIME = 3;

    private long busy;
    private long lastEnd;
    private boolean advances = true;

    /** Runs {@code operation}, which has the clock {@link #time} each of its commands, several times; notes the mean. */
    public static void measure(TrialNotes notes, Duration time, Consumer<EventClock> operation) {
        EventClock clock = new EventClock();
        // The first command on a queue pays for setting it up.
        operation.accept(clock);
        clock.busy = 0;
        int operations = 0;
        for (long start = System.nanoTime();
                operations < LEAST_OPERATIONS || System.nanoTime() - start < time.toNanos() / SHARE_OF_TIME;
                operations++) {
            operation.accept(clock);
        }
        if (clock.isReal(notes) && clock.busy > 0) {
            notes.metric(Figure.DEVICE_TIME, (double) clock.busy / 1e3 / operations, "us");
        }
    }

    /** Waits for the command that {@code enqueue} puts on a profiling queue. */
    public Event.Timestamps time(Consumer<Event> enqueue) {
        try (Event event = new Event()) {
            enqueue.accept(event);
            event.await();
            Event.Timestamps times = event.timestamps().requireOrdered();
            advances &= Long.compareUnsigned(times.ended(), lastEnd) > 0;
            lastEnd = times.ended();
            busy += times.ended() - times.started();
            return times;
        }
    }

    /** Some drivers answer every query with the same made-up values. If this one did, the notes say so. */
    public boolean isReal(TrialNotes notes) {
        if (!advances) {
            notes.remark("no device time: the event clock stands still");
        }
        return advances;
    }
}
