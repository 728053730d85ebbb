package clgauge.startup;

import clgauge.analysis.interval.Robust;
import clgauge.startup.records.Start;
import clgauge.startup.records.StartStep;
import clgauge.startup.worker.Timeline;
import java.util.Collection;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Estimates the microseconds of the programs that a start had no time for. Those are given as the first start found them. */
final class Extrapolation {
    /** On PoCL, which is slow to give binaries, a load costs about as much as this many kernels before it has any. */
    private static final double FIXED_COST_IN_KERNELS = 10;

    private static final int SAMPLED_EVERY = 10;
    private static final int LEAST_SAMPLE = 20;

    private Extrapolation() {}

    /** Returns every tenth program of a set that is large enough for those to stand for the rest, and otherwise none. */
    static <T> List<T> sampleOf(List<T> programs) {
        return programs.size() < SAMPLED_EVERY * LEAST_SAMPLE
                ? List.of()
                : IntStream.iterate(0, index -> index < programs.size(), index -> index + SAMPLED_EVERY)
                        .mapToObj(programs::get)
                        .toList();
    }

    /** The start has timed the reading of their files, so only their loads are left. */
    static double ofLoads(Start start, Timeline measured, List<Timeline.Ready> missing) {
        Collection<Timeline.Ready> loaded = measured.programs().values();
        ToDoubleFunction<Timeline.Ready> load = each -> each.microseconds() - each.lookingUp();
        ToDoubleFunction<Timeline.Ready> weight = each -> each.kernels() + FIXED_COST_IN_KERNELS;
        double[] rates = loaded.stream()
                .mapToDouble(each -> load.applyAsDouble(each) / weight.applyAsDouble(each))
                .sorted()
                .toArray();
        // The first loads run before Java has compiled the cache's code, which is most of their time if the driver's
        // cache is warm.
        double perWeight = rates.length >= LEAST_SAMPLE
                ? loaded.stream().skip(1).mapToDouble(load).sum()
                        / loaded.stream().skip(1).mapToDouble(weight).sum()
                : start.hasEmptyDriverCache() ? Robust.median(rates) : rates[0];
        return perWeight * missing.stream().mapToDouble(weight).sum();
    }

    /** The missing builds are taken to gain as much over the first start as the others did. */
    static double ofBuilds(Timeline measured, Collection<Timeline.Ready> all, List<Timeline.Ready> missing) {
        double rest = sum(missing);
        return rest * measured.of(StartStep.PROGRAMS) / (sum(all) - rest);
    }

    private static double sum(Collection<Timeline.Ready> programs) {
        return programs.stream().mapToDouble(Timeline.Ready::microseconds).sum();
    }
}
