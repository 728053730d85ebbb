package clgauge.harness;

import clgauge.console.Progress;
import clgauge.devices.DriverCache;
import clgauge.harness.worker.Trial;
import clgauge.process.Child;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Gives each case the same number of classical JMH forks. */
final class ForkLoop implements AutoCloseable {
    /** These are for a child that runs JMH's code, whose files must not follow the user's locale. */
    static final List<String> HOST_OPTIONS =
            List.of("-XX:TieredStopAtLevel=1", "-Djmh.ignoreLock=true", "-Duser.language=en", "-Duser.country=US");

    private final TrialRunner trials;
    private final int forks;
    private final int passes;
    private final Map<DriverCache, Child> hosts = new EnumMap<>(DriverCache.class);

    ForkLoop(TrialRunner trials, Sampling.Forks sampling) {
        this.trials = trials;
        forks = sampling.count();
        passes = Math.max(1, forks);
    }

    /** Makes passes over the cases, with one fork of each in a pass, so that a machine's drift biases no case. */
    void measure() {
        RunRecords records = trials.records();
        try (Progress progress = new Progress(passes
                * (int) records.cases().stream()
                        .filter(record -> !record.hasEnded())
                        .count())) {
            for (int pass = 1; pass <= passes; pass++) {
                for (CaseRecord record : records.cases()) {
                    if (!record.hasEnded() && !records.mustStop()) {
                        progress.begin((passes > 1 ? "fork " + pass + ": " : "")
                                + record.planned().series().label());
                        fork(record, pass, progress);
                        progress.drop(record.hasEnded() ? passes - pass : 0);
                        records.saveAll();
                    }
                }
            }
        }
    }

    private void fork(CaseRecord record, int pass, Progress progress) {
        Child host = hosts.computeIfAbsent(
                record.planned().driverCache(), cache -> new Child(cache.environment(), HOST_OPTIONS));
        Options given = trials.options();
        List<String> prepended = new ArrayList<>(Child.baseJvmOptions());
        prepended.addAll(given.getJvmArgsPrepend().orElse(List.of()));
        Options options = new OptionsBuilder()
                .parent(given)
                .forks(Math.min(1, forks))
                .warmupForks(pass == 1 ? given.getWarmupForkCount().orElse(0) : 0)
                .jvmArgsPrepend(prepended.toArray(String[]::new))
                .jvmArgs(given.getJvmArgs().orElse(TrialRunner.ownJvmOptions()).toArray(String[]::new))
                .build();
        trials.trial(host, record, options, Trial.Purpose.BOTH_CLOCKS, progress).ifPresent(measured -> {
            trials.conditions()
                    .notice(record.planned().series(), measured.whole().sample());
            record.add(measured.whole(), false);
        });
        if (forks == 0) {
            host.close();
        }
    }

    @Override
    public void close() {
        hosts.values().forEach(Child::close);
    }
}
