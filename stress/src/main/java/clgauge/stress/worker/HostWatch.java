package clgauge.stress.worker;

import clgauge.common.Sizes;
import clgauge.common.SystemFiles;
import clgauge.devices.FreeMemory;
import clgauge.opencl.DeviceInfo;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Watches the host's memory during an attempt, and raises the alarm before the machine has to swap or kill. */
public final class HostWatch implements AutoCloseable {

    private static final long LEAST_FREE = 192 * Sizes.MIB;
    /** Above what a compiler and our staging memory take. */
    private static final long SPILL = 512 * Sizes.MIB;

    private final long freeAtStart = FreeMemory.bytes();
    private final long residentAtStart = resident();
    private final long bytes;
    private final Thread thread;
    private volatile boolean watchForSpills;
    private volatile boolean closed;

    /** A size that has been proved before is not watched for spills, since other devices may be taking host memory by then. */
    HostWatch(DeviceInfo.Limits limits, long bytes, boolean mayStillSpill, Consumer<String> alarm) {
        this.bytes = bytes;
        watchForSpills = mayStillSpill && !limits.sharesHostMemory();
        thread = new Thread(
                () -> {
                    Optional<String> danger = Optional.empty();
                    while (!closed && danger.isEmpty()) {
                        danger = danger();
                        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
                    }
                    danger.ifPresent(alarm);
                },
                "host watch");
        thread.start();
    }

    /** Once everything is on the device, what the host loses is some other program's doing. */
    void allIsResident() {
        watchForSpills = false;
    }

    private Optional<String> danger() {
        long free = FreeMemory.bytes();
        long taken = resident() - residentAtStart;
        // Some drivers spill into memory that no process is charged for. Other programs move that figure too, so it
        // gets more slack.
        long lost = freeAtStart - free;
        if (free < Math.max(LEAST_FREE, freeAtStart / 20)) {
            return Optional.of("stopped with only " + Sizes.rounded(free) + " of host memory left");
        } else if (watchForSpills && (taken > SPILL + bytes / 128 || lost > 2 * SPILL + bytes / 32)) {
            return Optional.of("the driver began to spill into host memory, and had taken "
                    + Sizes.rounded(Math.max(taken, lost)));
        }
        return Optional.empty();
    }

    static long resident() {
        return SystemFiles.kibibytes(Path.of("/proc/self/status"), "VmRSS").orElse(0L);
    }

    /** Waits, so that no alarm can arrive after the attempt's result. */
    @Override
    public void close() {
        closed = true;
        LockSupport.unpark(thread);
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
