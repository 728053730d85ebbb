package clgauge.harness;

import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.devices.ChildEnvironment;
import clgauge.devices.DriverCache;
import clgauge.devices.FreeMemory;
import clgauge.harness.worker.LastingThread;
import clgauge.harness.worker.ReadyProcess;
import clgauge.harness.worker.WarmHarness;
import clgauge.opencl.DeviceInfo;
import clgauge.process.Background;
import clgauge.process.Child;
import clgauge.process.JobFailure;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Hands out fresh processes that have opened the device. Opening can take seconds of one processor, so a machine with several
 * starts several at once. They then lie idle until their turn, and none starts while another measures.
 */
final class ProcessSupply implements AutoCloseable {
    /** Drivers open contexts partly one at a time, so a larger batch gains little. */
    private static final int LARGEST_BATCH = 8;

    /** An idle process holds some hundred MiB of the host's memory and of the device's, which must stay a small part. */
    private static final long HOST_MEMORY_FOR_EACH = 4 * Sizes.GIB;

    /** The same holds for the device's memory, most of which the measuring process may need. */
    private static final long DEVICE_MEMORY_FOR_EACH = 8 * Sizes.GIB;

    /** A young generation this large is not filled by one case, so no collection falls into a timed region. */
    private static final List<String> HEAP_OPTIONS = List.of("-Xms128m", "-XX:NewSize=96m");

    private final DeviceInfo device;
    private final ChildEnvironment environment;
    private final Duration deadline;
    private final Map<DriverCache, Deque<Child>> waiting = new EnumMap<>(DriverCache.class);
    private final Map<DriverCache, Batch> lastBatch = new EnumMap<>(DriverCache.class);
    private int mostAtOnce;

    private record Batch(int size, double seconds) {}

    ProcessSupply(DeviceInfo device, ChildEnvironment environment, Duration deadline) {
        this.environment = environment;
        this.device = device;
        this.deadline = deadline;
        mostAtOnce = (int) Math.max(
                1,
                Collections.min(List.of(
                        (long) LARGEST_BATCH,
                        (long) Runtime.getRuntime().availableProcessors(),
                        FreeMemory.usableBytes() / HOST_MEMORY_FOR_EACH,
                        device.limits().globalMemory() / DEVICE_MEMORY_FOR_EACH)));
    }

    private Deque<Child> waiting(DriverCache cache) {
        return waiting.computeIfAbsent(cache, _ -> new ArrayDeque<>());
    }

    /** Tells whether processes can work side by side, as far as is known. */
    boolean allowsSeveral() {
        return mostAtOnce > 1;
    }

    /** Says how long {@link #take} would take now. */
    double secondsToTake(DriverCache cache) {
        Batch last = lastBatch.get(cache);
        return last != null && waiting(cache).isEmpty() ? last.seconds() : 0;
    }

    /** Says what a process costs in the long run. */
    double secondsForEach(DriverCache cache) {
        Batch last = lastBatch.get(cache);
        return last == null ? 0 : last.seconds() / last.size();
    }

    /** The caller closes the process. If none is waiting, up to {@code wanted} start, and {@code meanwhile} runs beside that. */
    Child take(DriverCache cache, int wanted, Runnable meanwhile) throws JobFailure {
        if (waiting(cache).isEmpty()) {
            waiting(cache).addAll(start(cache, wanted, meanwhile));
        }
        return waiting(cache).pop();
    }

    /** Tells whether any process is waiting for its turn. */
    boolean holdsIdleProcesses() {
        return waiting.values().stream().anyMatch(processes -> !processes.isEmpty());
    }

    /** Returns a process that has not touched the driver. The idle ones end first, since they would keep the driver awake for it. */
    Child takeUntouched(DriverCache cache) throws JobFailure {
        close();
        Child child = newChild(cache);
        try {
            child.call(new WarmHarness(device), deadline);
            return child;
        } catch (JobFailure failure) {
            child.close();
            throw failure;
        }
    }

    Child newChild(DriverCache cache) {
        return new Child(environment.with(cache), jvmOptions());
    }

    /** Starts processes for later, beside work that times nothing. A failure is left for {@link #take} to meet. */
    void stock(DriverCache cache, int wanted) {
        if (allowsSeveral()
                && tryBatch(cache, Math.min(mostAtOnce, wanted), () -> {}, waiting(cache))
                        .isPresent()) {
            fallBackToOne();
        }
    }

    /** Starts at least one process and at most {@code wanted}, which the caller closes. */
    List<Child> start(DriverCache cache, int wanted, Runnable meanwhile) throws JobFailure {
        List<Child> started = new ArrayList<>();
        Optional<JobFailure> failure = tryBatch(cache, Math.clamp(wanted, 1, mostAtOnce), meanwhile, started);
        if (failure.isPresent() && allowsSeveral()) {
            fallBackToOne();
            failure = tryBatch(cache, 1, () -> {}, started);
        }
        if (failure.isPresent()) {
            throw failure.get();
        }
        return started;
    }

    /** A card in exclusive mode takes one process at a time. */
    private void fallBackToOne() {
        mostAtOnce = 1;
        close();
    }

    private Optional<JobFailure> tryBatch(DriverCache cache, int size, Runnable meanwhile, Collection<Child> started) {
        long start = System.nanoTime();
        List<Child> batch = Stream.generate(() -> newChild(cache)).limit(size).toList();
        List<CompletableFuture<Optional<JobFailure>>> openings = batch.stream()
                .map(child -> Background.supply(() -> open(child)))
                .toList();
        meanwhile.run();
        Optional<JobFailure> failure =
                openings.stream().flatMap(opening -> opening.join().stream()).reduce((first, later) -> first);
        if (failure.isPresent()) {
            batch.forEach(Child::close);
        } else {
            started.addAll(batch);
            lastBatch.put(cache, new Batch(size, Text.secondsSince(start)));
        }
        return failure;
    }

    private static List<String> jvmOptions() {
        List<String> own = TrialRunner.ownJvmOptions();
        boolean userSizesHeap = own.stream().anyMatch(option -> option.matches("-Xm[xsn].*|-XX:\\w*(Heap|New)Size.*"));
        return Stream.of(
                        ForkLoop.HOST_OPTIONS,
                        LastingThread.JVM_OPTIONS,
                        userSizesHeap ? List.<String>of() : HEAP_OPTIONS,
                        own)
                .flatMap(List::stream)
                .toList();
    }

    private Optional<JobFailure> open(Child child) {
        try {
            child.call(new ReadyProcess(device), deadline);
            return Optional.empty();
        } catch (JobFailure failure) {
            return Optional.of(failure);
        }
    }

    @Override
    public void close() {
        waiting.values().stream().flatMap(Deque::stream).toList().parallelStream()
                .forEach(Child::close);
        waiting.values().forEach(Deque::clear);
    }
}
