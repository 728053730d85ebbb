package clgauge.check;

import static java.util.stream.Collectors.toCollection;

import clgauge.check.worker.CheckOptions;
import clgauge.check.worker.CheckSource;
import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.console.Progress;
import clgauge.devices.FreeMemory;
import clgauge.model.Check;
import clgauge.opencl.DeviceInfo;
import clgauge.process.Background;
import clgauge.store.CheckRecords;
import clgauge.store.RunFolder;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Shares the sources out among workers, and saves the records as they arrive. */
public final class CheckRun {
    /** Each worker holds a JVM, the driver's compiler and a test's arguments. */
    private static final long BYTES_PER_WORKER = 768 * Sizes.MIB;

    /** Each worker opens a context of its own, and all of them share the one card. */
    private static final int MOST_WORKERS_ON_A_CARD = 12;

    /** Saving this often costs little, and a killed run loses only its latest passes. */
    private static final Duration SAVE_INTERVAL = Duration.ofSeconds(1);

    private final RunFolder run;
    private final List<CheckSource> sources;
    private final Map<CheckSource, List<Check>> finished = new HashMap<>();
    private final Consumer<List<Check>> listener;
    private final Progress progress;
    private long lastSave;

    /** {@code listener} gets each source's rows as soon as it has finished. */
    public CheckRun(RunFolder run, List<CheckSource> sources, Consumer<List<Check>> listener) {
        this.listener = listener;
        this.run = run;
        this.sources = sources;
        this.progress = new Progress(sources.size());
    }

    /** Allows a worker for each processor, as far as the memory goes. */
    public static int usualJobs(DeviceInfo.Limits limits) {
        long fit = FreeMemory.usableBytes() / BYTES_PER_WORKER;
        if (!limits.sharesHostMemory()) {
            fit = Math.min(fit, Math.min(MOST_WORKERS_ON_A_CARD, limits.globalMemory() / (2 * BYTES_PER_WORKER)));
        }
        return Math.clamp(fit, 1, Runtime.getRuntime().availableProcessors());
    }

    public List<Check> execute(int jobs, CheckOptions options, Duration deadline) {
        ConcurrentLinkedQueue<CheckSource> waiting = sources.stream()
                .sorted(Comparator.comparingLong(CheckSource::weight).reversed())
                .collect(toCollection(ConcurrentLinkedQueue::new));
        Runnable work = () -> {
            try (CheckSupervisor worker = new CheckSupervisor(run, options, deadline)) {
                for (CheckSource source = waiting.poll(); source != null; source = waiting.poll()) {
                    progress.begin(Text.printable(source.name()));
                    record(source, worker.check(source));
                }
            }
        };
        save();
        try (progress) {
            Stream.generate(() -> Background.run(work))
                    .limit(Math.min(jobs, sources.size()))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        return save();
    }

    private synchronized void record(CheckSource source, List<Check> rows) {
        finished.put(source, rows);
        progress.close();
        listener.accept(rows);
        // The whole file is rewritten each time, so with many passes a second, one write does for them all.
        if (rows.getFirst().status().isFinding()
                || finished.size() < 100
                || System.nanoTime() - lastSave > SAVE_INTERVAL.toNanos()) {
            save();
        }
    }

    private synchronized List<Check> save() {
        List<Check> rows = sources.stream()
                .flatMap(source -> finished.getOrDefault(source, List.of()).stream())
                .toList();
        CheckRecords.write(run.path(), rows);
        lastSave = System.nanoTime();
        return rows;
    }
}
