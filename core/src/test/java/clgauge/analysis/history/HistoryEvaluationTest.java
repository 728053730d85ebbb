package clgauge.analysis.history;

import static org.assertj.core.api.Assertions.assertThat;

import clgauge.analysis.Runs;
import clgauge.model.RunSummary;
import clgauge.model.Series;
import clgauge.store.HistoryRules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How often the detector is wrong, on seeded histories whose truth is known. docs/history.md quotes what it prints. */
class HistoryEvaluationTest {
    private static final long SEED = Long.getLong("evaluation.seed", 20270101);
    private static final Series SERIES = new Series("A.b", Map.of(), "avgt", 1);

    private enum Texture {
        FLAT,
        SPIKING,
        CORRELATED
    }

    /** {@code worse} gives how much worse than usual a night is, from the number of nights that follow it. */
    private record Kind(String name, boolean regression, Texture texture, IntToDoubleFunction worse) {}

    private static IntToDoubleFunction last(int nights, double worse) {
        return left -> left < nights ? worse : 0;
    }

    private static List<Kind> kinds(double scale) {
        return List.of(
                new Kind("flat", false, Texture.FLAT, _ -> 0),
                new Kind("spiking", false, Texture.SPIKING, _ -> 0),
                new Kind("correlated", false, Texture.CORRELATED, _ -> 0),
                new Kind("spike tonight", false, Texture.FLAT, last(1, 0.3)),
                new Kind("better for 15", false, Texture.FLAT, last(15, -0.1)),
                new Kind("worse for 3", true, Texture.FLAT, last(3, 0.1 * scale)),
                new Kind("worse for 3, spiking", true, Texture.SPIKING, last(3, 0.1 * scale)),
                new Kind("a little worse for 15", true, Texture.FLAT, last(15, 0.05 * scale)),
                new Kind("creep over 60", true, Texture.FLAT, left -> 0.12 * scale * Math.max(0, 60 - left) / 60));
    }

    /** Even series are times and odd ones throughputs. The correlated noise has this much new noise each night. */
    private static List<RunSummary> history(Random random, int series, int nights, double noise, Kind kind) {
        boolean time = series % 2 == 0;
        List<RunSummary> runs = new ArrayList<>();
        double wander = random.nextGaussian() * noise;
        for (int night = 0; night < nights; night++) {
            wander = (kind.texture == Texture.CORRELATED ? 0.5 * wander : 0) + random.nextGaussian() * noise;
            double spike = kind.texture == Texture.SPIKING && random.nextDouble() < 0.04
                    ? 0.15 + 0.35 * random.nextDouble()
                    : 0;
            int sign = time ? 1 : -1;
            double value = 100
                    * Math.exp(wander)
                    * (1 + sign * spike)
                    * (1 + sign * kind.worse.applyAsDouble(nights - 1 - night));
            runs.add(Runs.night(night, SERIES, value, time ? "us/op" : "ops/s"));
        }
        return runs;
    }

    private static boolean isRed(List<RunSummary> runs) {
        return History.judge(runs, new HistoryRules(), 0.03).getFirst().status().failsGate();
    }

    /** Returns the false alarms and the misses among 100 series of each kind. */
    private static long[] errors(int nights, double noise, List<Kind> kinds) {
        Random random = new Random(SEED);
        long[] errors = new long[2];
        StringJoiner byKind = new StringJoiner(", ");
        for (Kind kind : kinds) {
            long wrong = IntStream.range(0, 100)
                    .filter(series -> isRed(history(random, series, nights, noise, kind)) != kind.regression)
                    .count();
            errors[kind.regression ? 1 : 0] += wrong;
            byKind.add(kind.name + " " + wrong);
        }
        System.out.printf(
                Locale.ROOT,
                "%d nights, %.1f%% noise: %d false alarms, %d misses (%s)%n",
                nights,
                100 * noise,
                errors[0],
                errors[1],
                byKind);
        return errors;
    }

    @Test
    void fewOfNineHundredVerdictsAreWrong() {
        long[] errors = errors(90, 0.02, kinds(1));

        assertThat(errors[0]).isLessThanOrEqualTo(2);
        assertThat(errors[0] + errors[1]).isLessThanOrEqualTo(28);
    }

    @ParameterizedTest
    @CsvSource({"90, 0.005, 1, 4", "90, 0.05, 2.5, 40", "365, 0.02, 1, 28", "30, 0.01, 1, 28"})
    void otherNoiseLevelsAndLengths(int nights, double noise, double scale, int mostMisses) {
        // A creep that began before the history did has a test of its own.
        long[] errors = errors(
                nights,
                noise,
                kinds(scale).stream()
                        .filter(kind -> kind.worse.applyAsDouble(nights - 1) == 0)
                        .toList());

        assertThat(errors[0]).isLessThanOrEqualTo(2);
        assertThat(errors[1]).isLessThanOrEqualTo(mostMisses);
    }

    @Test
    void aCreepFromTheFirstNightIsFound() {
        Kind creep = new Kind("creep from the start", true, Texture.FLAT, left -> 0.12 * (39 - left) / 39);

        assertThat(errors(40, 0.015, List.of(creep))[1]).isLessThanOrEqualTo(10);
    }

    @ParameterizedTest
    @CsvSource({"1.2, 1.0, 0, 1", "40, 1.0, 0, 1", "1.2, 1.06, 95, 100", "40, 1.1, 95, 100", "1.3, 1.6, 95, 100"})
    void aStepIsFoundInASeriesThatFlipsBetweenTwoLevels(double upper, double step, int leastRed, int mostRed) {
        Random random = new Random(SEED);

        assertThat((int) IntStream.range(0, 100)
                        .filter(_ -> isRed(IntStream.range(0, 60)
                                .mapToObj(night -> Runs.night(
                                        night,
                                        SERIES,
                                        (random.nextBoolean() ? 1 : upper)
                                                * (night < 56 ? 1 : step)
                                                * (1 + 0.005 * random.nextGaussian()),
                                        "us"))
                                .toList()))
                        .count())
                .isBetween(leastRed, mostRed);
    }

    @Test
    void aStepAnywhereIsFoundAndStaysFound() {
        List<Kind> steps = IntStream.of(3, 5, 20, 45, 70, 84)
                .mapToObj(nights -> new Kind("last " + nights, true, Texture.SPIKING, last(nights, 0.12)))
                .toList();

        assertThat(errors(90, 0.02, steps)[1]).isLessThanOrEqualTo(12);
    }

    @Test
    void aYearOfFiftyHealthySeriesSeldomTurnsTheGateRed() {
        Random random = new Random(SEED);
        List<List<RunSummary>> histories = IntStream.range(0, 50)
                .mapToObj(series -> history(random, series, 30 + 365, 0.02, kinds(1).get(series % 3)))
                .toList();
        List<Boolean> red = IntStream.rangeClosed(31, 30 + 365)
                .parallel()
                .mapToObj(nights -> histories.stream().anyMatch(runs -> isRed(runs.subList(0, nights))))
                .toList();
        long turns = IntStream.range(0, red.size())
                .filter(night -> red.get(night) && (night == 0 || !red.get(night - 1)))
                .count();
        System.out.println("a year of 50 healthy series: the gate turned red " + turns + " times, for "
                + Collections.frequency(red, true) + " nights");

        assertThat(turns).isLessThanOrEqualTo(4);
    }
}
