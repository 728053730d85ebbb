package clgauge.harness;

import static java.util.Objects.requireNonNullElse;

import clgauge.devices.DriverCache;
import clgauge.results.Series;
import java.lang.reflect.Method;
import java.util.Optional;
import org.openjdk.jmh.annotations.Mode;

/** A case to measure. {@code method} is the name that JMH knows it by. */
public record PlannedCase(String method, Series series, Method declaration) {
    DriverCache driverCache() {
        return series.param("driverCache").equals("cold") ? DriverCache.COLD : DriverCache.WARM;
    }

    /** The name of the program that it builds or loads, or the empty text. */
    public String program() {
        return series.param("kernel");
    }

    boolean needsBinary() {
        return declaration.isAnnotationPresent(NeedsBinary.class);
    }

    boolean timesColdBuild() {
        return driverCache() == DriverCache.COLD && declaration.isAnnotationPresent(TimesBuild.class);
    }

    InRounds inRounds() {
        return requireNonNullElse(
                declaration.getAnnotation(InRounds.class),
                declaration.getDeclaringClass().getAnnotation(InRounds.class));
    }

    /** The case whose operation begins with this one's. Only a mean time can be taken from a part of an operation. */
    Optional<Series> whole() {
        return Optional.ofNullable(declaration.getAnnotation(FirstPhaseOf.class))
                .filter(phase -> series.mode().equals(Mode.AverageTime.shortLabel()))
                .map(phase -> new Series(
                        series.family() + "." + phase.value(), series.params(), series.mode(), series.threads()));
    }
}
