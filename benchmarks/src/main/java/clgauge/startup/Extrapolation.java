package clgauge.startup;

import clgauge.analysis.interval.Robust;
import clgauge.startup.records.StartStep;
import clgauge.startup.worker.Timeline;
import java.util.Collection;
import java.util.List;

/** Estimates the microseconds of the programs that a start had no time for. Those are given as the first start found them. */
final class Extrapolation {
    /** On PoCL, which is slow to give binaries, a load costs about as much as this many kernels before it has any. */
    private static final double FIXED_COST_IN_KERNELS = 10;

    private Extrapolation() {}

    /** The start has timed the reading of their files, so only their loads are left. The first load also paid what a process pays once, which the median passes over. */
    static double ofLoads(Timeline measured, List<Timeline.Ready> missing) {
        double perKernel = Robust.median(measured.programs().values().stream()
                .mapToDouble(
                        each -> (each.microseconds() - each.lookingUp()) / (each.kernels() + FIXED_COST_IN_KERNELS))
                .toArray());
        return missing.stream()
                .mapToDouble(each -> perKernel * (each.kernels() + FIXED_COST_IN_KERNELS))
                .sum();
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
