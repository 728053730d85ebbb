package clgauge.stress.worker;

import clgauge.stress.memory.ErrorCollector;
import clgauge.stress.records.ErrorMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Holds an attempt's errors, and tells the parent of them as they come, so that a later crash loses none. */
final class Findings {
    /** Ends an attempt that was to stop at its first error. */
    static final class Stop extends RuntimeException {}

    private final List<ErrorCollector> collectors = new ArrayList<>();
    private final Consumer<List<ErrorMap>> parent;
    private final boolean stopOnError;
    private long lastSent = System.nanoTime() - AttemptJob.REPORT_INTERVAL.toNanos();
    private boolean unsent;

    Findings(Consumer<List<ErrorMap>> parent, boolean stopOnError) {
        this.parent = parent;
        this.stopOnError = stopOnError;
    }

    ErrorCollector collector(ErrorMap.Source source, List<Long> objectSizes) {
        ErrorCollector collector = new ErrorCollector(source, objectSizes);
        collectors.add(collector);
        return collector;
    }

    /** Call this after adding to a collector. */
    void changed() {
        unsent = true;
        if (stopOnError) {
            throw new Stop();
        } else if (System.nanoTime() - lastSent >= AttemptJob.REPORT_INTERVAL.toNanos()) {
            send();
        }
    }

    void send() {
        if (unsent) {
            parent.accept(maps());
            unsent = false;
            lastSent = System.nanoTime();
        }
    }

    List<ErrorMap> maps() {
        return collectors.stream()
                .flatMap(collector -> collector.map().stream())
                .toList();
    }
}
