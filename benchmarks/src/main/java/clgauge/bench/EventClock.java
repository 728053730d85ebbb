package clgauge.bench;

import clgauge.harness.ForkNotes;
import clgauge.opencl.Event;
import java.time.Duration;
import java.util.function.Consumer;

/** Takes a command's duration on the device's own clock. */
final class EventClock {
    private static final Duration PASS = Duration.ofMillis(30);
    private static final int LEAST_OPERATIONS = 2;

    private long busy;
    private long lastEnd;
    private boolean real = true;

    /** Runs {@code operation}, which passes each of its events to {@link #add}, several times; notes the mean. */
    static void measure(ForkNotes notes, Consumer<EventClock> operation) {
        EventClock clock = new EventClock();
        // The first command on a queue pays for setting it up.
        operation.accept(clock);
        clock.busy = 0;
        int operations = 0;
        for (long start = System.nanoTime();
                operations < LEAST_OPERATIONS || System.nanoTime() - start < PASS.toNanos();
                operations++) {
            operation.accept(clock);
        }
        clock.note(notes, operations);
    }

    void add(Event event) {
        Event.Timestamps times = event.timestamps().requireOrdered();
        // Some drivers answer every query with the same made-up values.
        real &= Long.compareUnsigned(times.ended(), lastEnd) > 0;
        lastEnd = times.ended();
        busy += times.ended() - times.started();
    }

    private void note(ForkNotes notes, int operations) {
        if (real && busy > 0) {
            notes.metric("device_time", (double) busy / 1e3 / operations, "us");
        } else {
            notes.remark("no device time: the event clock stands still");
        }
    }
}
