package clgauge.harness.plan;

import static java.util.Objects.requireNonNullElse;

import clgauge.common.Text;
import clgauge.devices.DriverCache;
import clgauge.harness.declare.FirstPhaseOf;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.NeedsBinary;
import clgauge.harness.declare.OncePerProcess;
import clgauge.harness.declare.TimesBuild;
import clgauge.model.Declaration;
import clgauge.model.Role;
import clgauge.model.Series;
import java.lang.reflect.Method;
import java.util.Optional;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Describes a case to measure. {@code method} is the name that JMH knows it by. */
public record PlannedCase(String method, Series series, Method source, Declaration declaration) {
    public DriverCache driverCache() {
        return declaration.value(Role.DRIVER_CACHE, series).equals(Text.word(DriverCache.COLD))
                ? DriverCache.COLD
                : DriverCache.WARM;
    }

    /** Returns the name of the program that it builds or loads, or the empty text. */
    public String program() {
        return declaration.value(Role.PROGRAM, series);
    }

    public boolean needsBinary() {
        return source.isAnnotationPresent(NeedsBinary.class);
    }

    public boolean timesColdBuild() {
        return driverCache() == DriverCache.COLD && source.isAnnotationPresent(TimesBuild.class);
    }

    public boolean isOncePerProcess() {
        return source.isAnnotationPresent(OncePerProcess.class);
    }

    /** Only a case that runs once in a process has one. */
    public int step() {
        return source.getAnnotation(OncePerProcess.class).step();
    }

    /** A step of a process's start cannot be repeated or rehearsed, whatever the user asks. */
    public Options within(Options given) {
        return !isOncePerProcess()
                ? given
                : new OptionsBuilder()
                        .parent(given)
                        .warmupIterations(0)
                        .measurementIterations(1)
                        .measurementBatchSize(1)
                        .build();
    }

    public InRounds inRounds() {
        return requireNonNullElse(
                source.getAnnotation(InRounds.class), source.getDeclaringClass().getAnnotation(InRounds.class));
    }

    /**
     * Returns the case whose operation begins with this one's. Only a mean time or a single shot can be taken from a part of an
     * operation.
     */
    public Optional<Series> whole() {
        return Optional.ofNullable(source.getAnnotation(FirstPhaseOf.class))
                .filter(_ -> series.isAverageTime() || isOncePerProcess())
                .map(phase -> new Series(
                        series.benchmarkClass() + "." + phase.value(),
                        series.params(),
                        series.mode(),
                        series.threads()));
    }
}
