package clgauge.check;

import static java.util.stream.Collectors.toCollection;

import clgauge.common.Progress;
import clgauge.common.Sizes;
import clgauge.devices.FreeMemory;
import clgauge.opencl.DeviceInfo;
import clgauge.report.CheckReport;
import clgauge.report.Table;
import clgauge.results.Check;
import clgauge.results.Run;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** Shares the sources out among workers, and saves the records as they arrive. */
public final class CheckRun {
    private static final long BYTES_PER_WORKER = 768 * Sizes.MIB;
    private static final int MOST_WORKERS_ON_A_CARD = 12;
    private static final Duration SAVE_INTERVAL = Duration.ofSeconds(1);

    private final Run run;
    private final List<CheckSource> sources;
    private final Map<CheckSource, List<Check>> finished = new HashMap<>();
    private final Progress progress;
    private long lastSave;

    public CheckRun(Run run, List<CheckSource> sources) {
        this.run = run;
        this.sources = sources;
        this.progress = new Progress(sources.size());
    }

    /** A worker for each processor, as far as the memory goes. */
    public static int usualJobs(DeviceInfo.Limits limits) {
        long fit = FreeMemory.usableBytes() / BYTES_PER_WORKER;
        if (!limits.sharesHostMemory()) {
            fit = Math.min(fit, Math.min(MOST_WORKERS_ON_A_CARD, limits.globalMemory() / (2 * BYTES_PER_WORKER)));
        }
        return (int) Math.max(1, Math.min(fit, Runtime.getRuntime().availableProcessors()));
    }

    public CheckReport execute(int jobs, CheckOptions options, Duration deadline) {
        ConcurrentLinkedQueue<CheckSource> waiting = sources.stream()
                .sorted(Comparator.comparingLong(CheckSource::weight).reversed())
                .collect(toCollection(ConcurrentLinkedQueue::new));
        Runnable work = () -> {
            try (CheckWorker worker = new CheckWorker(run, options, deadline)) {
                for (CheckSource source = waiting.poll(); source != null; source = waiting.poll()) {
                    progress.begin(Table.printable(source.name()));
                    record(source, worker.check(source));
                }
            }
        };
        save();
        try (progress) {
            Stream.generate(() -> CompletableFuture.runAsync(work, task -> new Thread(task).start()))
                    .limit(Math.min(jobs, sources.size()))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        List<Check> rows = save();
        return new CheckReport(run.finish(), rows);
    }

    private synchronized void record(CheckSource source, List<Check> rows) {
        finished.put(source, rows);
        progress.close();
        System.out.print(CheckReport.lines(rows));
        // The whole file is rewritten each time, so with many passes a second, one write does for them all.
        if (rows.get(0).status().isFinding()
                || finished.size() < 100
                || System.nanoTime() - lastSave > SAVE_INTERVAL.toNanos()) {
            save();
        }
    }

    private synchronized List<Check> save() {
        List<Check> rows = sources.stream()
                .flatMap(source -> finished.getOrDefault(source, List.of()).stream())
                .toList();
        Check.write(run.folder(), rows);
        lastSave = System.nanoTime();
        return rows;
    }
}
