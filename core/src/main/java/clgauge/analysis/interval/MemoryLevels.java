package clgauge.analysis.interval;

import clgauge.model.Figure;
import clgauge.opencl.DeviceInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;

/** Reads the levels of cache off its latency against the working set. */
public final class MemoryLevels {
    /**
     * Describes a stretch of the curve that is flat, and far faster than its end.
     *
     * @param latency is that of the stretch's middle size
     * @param nextSize is the first measured size past the stretch
     */
    public record Level(Figure latency, long largestSize, long nextSize) {}

    /** A set that nearly fills a cache, or outgrows the address translation's, is slower by up to this factor on one level. */
    private static final double FLAT = 1.5;
    /** No cache is built to save less than this factor, so a smaller step is a slope within one level. */
    private static final double LEAST_STEP = 1.8;
    /** Sizes that lie closer than this factor can both be on the way from one level to the next. */
    private static final int LEAST_SPAN = 4;

    /** A CPU's caches all answer in fewer nanoseconds. A slower stretch is memory whose addresses are still quick to translate. */
    private static final double SLOWEST_CPU_CACHE = 60;

    private MemoryLevels() {}

    /** Returns the caches from the fastest on. One that too few of the sizes fell into is missed. */
    public static List<Level> of(NavigableMap<Long, Figure> latencies, DeviceInfo.Type device) {
        List<Long> sizes = List.copyOf(latencies.keySet());
        List<Figure> figures = List.copyOf(latencies.values());
        List<Level> levels = new ArrayList<>();
        int first = 0;
        while (first < sizes.size()) {
            int end = first + 1;
            while (end < sizes.size()
                    && figures.get(end).number() <= FLAT * figures.get(first).number()) {
                end++;
            }
            if (sizes.get(end - 1) < LEAST_SPAN * sizes.get(first)) {
                first++;
                continue;
            }
            Figure latency = figures.get((first + end - 1) / 2);
            if (!levels.isEmpty()
                    && latency.number()
                            < LEAST_STEP * levels.getLast().latency().number()) {
                latency = levels.removeLast().latency();
            }
            levels.add(new Level(latency, sizes.get(end - 1), end < sizes.size() ? sizes.get(end) : 0));
            first = end;
        }
        return levels.stream()
                .filter(level ->
                        device != DeviceInfo.Type.CPU || level.latency().number() < SLOWEST_CPU_CACHE)
                .filter(level -> LEAST_STEP * level.latency().number()
                        <= figures.getLast().number())
                .toList();
    }
}
