package clgauge.analysis.compare;

import static org.assertj.core.api.Assertions.assertThat;

import clgauge.model.Series;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Simulates the stopping rule of {@code versus}, which looks after every pair. docs/figures.md quotes what it prints. */
class PairedCaseTest {
    private static final int TRIALS = 4000;

    private record Tally(Map<Comparison.Verdict, Double> shares, double coverage) {
        double share(Comparison.Verdict verdict) {
            return shares.getOrDefault(verdict, 0.0);
        }
    }

    private static String note(int cases, Double... slowdowns) {
        Comparison.Row unpaired = new Comparison.Row(
                new Series("A.b", Map.of(), "avgt", 1),
                1,
                1,
                "us",
                1,
                1,
                1,
                Comparison.Verdict.UNCLEAR,
                Comparison.Gate.UNSETTLED,
                "");
        return new PairedCase(List.of(slowdowns), cases)
                .judge(unpaired, Criteria.USUAL)
                .detail();
    }

    @Test
    void theNoteSaysWhyACaseIsUnclear() {
        Double[] slower = {0.17, 0.25, 0.21, 0.15, 0.24, 0.22};

        assertThat(note(1, slower)).isEqualTo("decided by 6 pairs");
        assertThat(note(17, slower)).endsWith("among 17 cases this could be chance");
        assertThat(note(1, 0.2, 0.21)).endsWith("2 pairs, too few for an interval");
    }

    /** With {@code spikes}, one pair in ten has five times the noise, as when other work comes and goes unnoticed. */
    private static Tally simulate(double slowdown, double noise, boolean spikes, int mostPairs, int cases) {
        Random random = new Random(14);
        Map<Comparison.Verdict, Double> shares = new TreeMap<>();
        int covered = 0;
        int pairs = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            PairedCase paired = new PairedCase(new ArrayList<>(), cases);
            do {
                paired.slowdowns()
                        .add(Math.log1p(slowdown)
                                + noise * random.nextGaussian() * (spikes && random.nextInt(10) == 0 ? 5 : 1));
            } while (paired.verdict(0.03) == Comparison.Verdict.UNCLEAR
                    && paired.slowdowns().size() < mostPairs);
            shares.merge(paired.verdict(0.03), 1.0 / TRIALS, Double::sum);
            covered += Math.abs(paired.interval().mean() - Math.log1p(slowdown))
                            <= paired.interval().radius()
                    ? 1
                    : 0;
            pairs += paired.slowdowns().size();
        }
        System.out.printf(
                Locale.ROOT,
                "%.0f%% slower, %.1f%% noise, spikes %b, up to %d pairs: %s, coverage %.3f, %.1f pairs%n",
                100 * slowdown,
                100 * noise,
                spikes,
                mostPairs,
                shares.entrySet().stream()
                        .map(share -> String.format(Locale.ROOT, "%s %.3f", share.getKey(), share.getValue()))
                        .toList(),
                (double) covered / TRIALS,
                (double) pairs / TRIALS);
        return new Tally(shares, (double) covered / TRIALS);
    }

    @ParameterizedTest
    @CsvSource({"0.015, false, 16, 0.95", "0.015, true, 16, 0.75", "0.05, false, 16, 0", "0.2, false, 300, 0"})
    void equalSidesAreSeldomCalledDifferentHoweverLongOneLooks(
            double noise, boolean spikes, int mostPairs, double leastSame) {
        Tally tally = simulate(0, noise, spikes, mostPairs, 1);
        assertThat(tally.share(Comparison.Verdict.WORSE) + tally.share(Comparison.Verdict.BETTER))
                .isLessThanOrEqualTo(0.05);
        assertThat(tally.share(Comparison.Verdict.SAME)).isGreaterThanOrEqualTo(leastSame);
        assertThat(tally.coverage()).isGreaterThanOrEqualTo(0.95);
    }

    @ParameterizedTest
    @CsvSource({"0.015, false, 0.99", "0.015, true, 0.9", "0.05, false, 0.5"})
    void fivePercentIsFoundAndSeldomCalledTheSame(double noise, boolean spikes, double leastWorse) {
        Tally tally = simulate(0.05, noise, spikes, 16, 1);
        assertThat(tally.share(Comparison.Verdict.WORSE)).isGreaterThanOrEqualTo(leastWorse);
        assertThat(tally.share(Comparison.Verdict.SAME) + tally.share(Comparison.Verdict.BETTER))
                .isLessThanOrEqualTo(0.01);
        assertThat(tally.coverage()).isGreaterThanOrEqualTo(0.95);
    }

    @Test
    void manyCasesShareOneAllowanceForFalseAlarms() {
        Tally tally = simulate(0, 0.1, false, 40, 20);
        assertThat(20 * (tally.share(Comparison.Verdict.WORSE) + tally.share(Comparison.Verdict.BETTER)))
                .isLessThanOrEqualTo(0.05);
    }
}
