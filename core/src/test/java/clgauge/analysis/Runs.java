package clgauge.analysis;

import static java.util.stream.Collectors.toMap;

import clgauge.model.Bound;
import clgauge.model.Conditions;
import clgauge.model.Figure;
import clgauge.model.Host;
import clgauge.model.Observation;
import clgauge.model.Quality;
import clgauge.model.Run;
import clgauge.model.RunKind;
import clgauge.model.RunSummary;
import clgauge.model.Series;
import clgauge.model.Yardstick;
import clgauge.store.BenchmarkRecords;
import clgauge.store.Declarations;
import clgauge.store.RunReader;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/** Runs made up for tests. */
public final class Runs {
    private Runs() {}

    public static RunSummary night(int number, Series series, double value, String unit) {
        return new RunSummary("n" + number, null, Map.of(), Map.of(series, forks(unit, value)));
    }

    public static Observation forks(String unit, double... values) {
        double spread = values.length < 2
                ? Double.NaN
                : Math.sqrt(StatUtils.variance(
                        DoubleStream.of(values).map(Math::log).toArray()));
        return new Observation(
                Figure.Status.OK,
                StatUtils.mean(values),
                unit,
                spread,
                values.length,
                "original",
                "",
                Quality.UNRECORDED);
    }

    public static Observation failed() {
        return new Observation(
                Figure.Status.FAILED, Double.NaN, "", Double.NaN, 0, "", "wrong data", Quality.UNRECORDED);
    }

    public static Observation sampled(Observation plain, Bound bound, boolean disturbed) {
        return new Observation(
                plain.status(),
                plain.value(),
                plain.unit(),
                plain.spread(),
                plain.forks(),
                "",
                "",
                new Quality(bound, 0, disturbed, false));
    }

    /** A host on which every yardstick takes {@code time}. */
    public static Conditions host(String jvm, double time) {
        return new Conditions(
                jvm,
                Stream.of(Yardstick.values()).collect(toMap(each -> each, _ -> new Conditions.Reading(time, 0, 100))),
                0,
                100,
                0);
    }

    public static RunSummary made(
            String name, String method, Conditions conditions, Map<Series, Observation> observations) {
        Run info = new Run(
                Run.FORMAT_VERSION,
                "",
                RunKind.BENCHMARKS,
                false,
                List.of(),
                Map.of(),
                "",
                "",
                new Host("m", "os", "cpu", 2, "jvm"),
                "device",
                null,
                null,
                Map.of(),
                Map.of(Run.METHOD_SETTING, method),
                conditions,
                List.of());
        return new RunSummary(name, info, Map.of(), observations);
    }

    public static RunSummary of(String name, Map<Series, Observation> observations) {
        return new RunSummary(name, null, Map.of(), observations);
    }

    public static RunReader reader() {
        return new RunReader(_ -> new BenchmarkRecords(), () -> new Declarations(List.of()));
    }
}
