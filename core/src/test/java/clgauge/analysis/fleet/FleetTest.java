package clgauge.analysis.fleet;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import clgauge.analysis.Runs;
import clgauge.model.RunSummary;
import clgauge.model.Series;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FleetTest {
    private static final List<Series> SERIES = IntStream.range(0, 40)
            .mapToObj(i -> new Series("A.b" + i, Map.of(), "avgt", 1))
            .toList();

    /** Nodes differ by 2% and their forks by 3%; the first node's first case runs at {@code speed}. */
    private static Fleet fleet(long seed, int nodes, double speed) {
        Random random = new Random(seed);
        List<RunSummary> runs = IntStream.range(0, nodes)
                .mapToObj(node -> new RunSummary(
                        "node" + node,
                        null,
                        Map.of("link", node == 0 ? "x8" : "x16", "machine", "m" + node),
                        SERIES.stream().collect(toMap(series -> series, series -> {
                            double level = Math.exp(0.02 * random.nextGaussian())
                                    * (node == 0 && series.equals(SERIES.getFirst()) ? speed : 1);
                            return Runs.forks(
                                    "GB/s",
                                    DoubleStream.generate(() -> level * Math.exp(0.03 * random.nextGaussian()))
                                            .limit(3)
                                            .toArray());
                        }))))
                .toList();
        return Fleet.of("model", runs, 0.1);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 8, 200})
    void aNodeAtHalfSpeedIsNamedAndHealthyOnesSeldomAre(int nodes) {
        Fleet degraded = fleet(1, nodes, 0.5);

        assertThat(degraded.outliers())
                .extracting(outlier -> outlier.run().name())
                .containsExactly("node0");
        assertThat(degraded.oddFacts(degraded.runs().getFirst())).containsExactly("link is x8, not x16");
        assertThat(fleet(1, nodes, 2).outliers()).isEmpty();
        assertThat(LongStream.range(0, 20)
                        .filter(seed -> !fleet(seed, nodes, 1).outliers().isEmpty())
                        .count())
                .isLessThanOrEqualTo(2);
    }
}
