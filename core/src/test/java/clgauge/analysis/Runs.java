package clgauge.analysis;

import clgauge.results.Observation;
import clgauge.results.Result;
import clgauge.results.RunData;
import clgauge.results.Series;
import java.util.Map;
import java.util.stream.DoubleStream;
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
        return new Observation(Result.Status.OK, StatUtils.mean(values), unit, spread, values.length, "original", "");
    }

    static Observation failed() {
        return new Observation(Result.Status.FAILED, Double.NaN, "", Double.NaN, 0, "", "wrong data");
    }

    static RunData of(String name, Map<Series, Observation> observations) {
        return new RunData(name, null, Map.of(), observations);
    }
}
