package clgauge.stress;

import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;

/** Lets devices search for their sizes one at a time, and then start each burn-in together. */
public final class StartingLine {
    private final Phaser devices;
    private final AtomicInteger burning = new AtomicInteger();
    private volatile int started;

    public StartingLine(int count) {
        devices = new Phaser(count) {
            @Override
            protected boolean onAdvance(int phase, int stillThere) {
                started = burning.getAndSet(0);
                return stillThere == 0;
            }
        };
    }

    /** One device's search would take the host's memory that another's has just counted on. */
    synchronized void alone(Runnable search) {
        search.run();
    }

    /** Each device calls this once for each test. It waits for the others, and returns how many of all will burn in. */
    int await(boolean willBurn) {
        burning.addAndGet(willBurn ? 1 : 0);
        devices.arriveAndAwaitAdvance();
        return started;
    }

    /** A device calls this when it has no more to do, however it ended. */
    public void leave() {
        devices.arriveAndDeregister();
    }
}
