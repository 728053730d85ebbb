package clgauge.analysis;

import static java.util.stream.Collectors.toMap;

import clgauge.model.Bound;
import clgauge.model.Conditions;
import clgauge.model.Quality;
import clgauge.model.Yardstick;
import clgauge.results.Host;
import clgauge.results.Observation;
import clgauge.results.Result;
import clgauge.results.RunData;
import clgauge.results.RunInfo;
import clgauge.results.Series;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/** Runs made up for tests. */
final class Runs {
    private Runs() {}

    static RunData night(int number, Series series, double value, String unit) {
        return new RunData("n" + number, null, Map.of(), Map.of(series, forks(unit, value)));
    }

    static Observation forks(String unit, double... values) {
        double spread = values.length < 2
                ? Double.NaN
                : Math.sqrt(StatUtils.variance(
                        DoubleStream.of(values).map(Math::log).toArray()));
        return new Observation(
                Result.Status.OK,
                StatUtils.mean(values),
                unit,
                spread,
                values.length,
                "original",
                "",
                Quality.UNRECORDED);
    }

    static Observation failed() {
        return new Observation(
                Result.Status.FAILED, Double.NaN, "", Double.NaN, 0, "", "wrong data", Quality.UNRECORDED);
    }

    static Observation sampled(Observation plain, Bound bound, boolean disturbed) {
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
    static Conditions host(String jvm, double time) {
        return new Conditions(
                jvm,
                Stream.of(Yardstick.values())
                        .collect(toMap(each -> each, each -> new Conditions.Reading(time, 0, 100))),
                0,
                100,
                0);
    }

    static RunData made(String name, String method, Conditions conditions, Map<Series, Observation> observations) {
        RunInfo info = new RunInfo(
                1,
                "",
                "benchmarks",
                List.of(),
                Map.of(),
                "",
                "",
                new Host("m", "os", "cpu", 2, "jvm"),
                "device",
                null,
                null,
                Map.of(),
                Map.of(RunInfo.METHOD_SETTING, method),
                conditions);
        return new RunData(name, info, Map.of(), observations);
    }

    static RunData of(String name, Map<Series, Observation> observations) {
        return new RunData(name, null, Map.of(), observations);
    }
}
