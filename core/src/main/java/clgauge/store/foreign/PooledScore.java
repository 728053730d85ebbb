package clgauge.store.foreign;

import clgauge.model.Observation;
import clgauge.store.format.Csv;
import org.apache.commons.math3.distribution.TDistribution;

/**
 * Reads a score from JMH's CSV. Its error treats the iterations of all forks as independent, though those of one fork
 * share that fork's luck, and the file does not say how many forks there were. So the error is widened.
 */
final class PooledScore {
    /** JMH's error is half of a 99.9% interval. */
    private static final double QUANTILE = 0.9995;

    /** Up to this many iterations are taken to repeat one fork's value. JMH runs five in each unless told otherwise. */
    private static final int ITERATIONS_OF_A_FORK = 10;

    /** Forks usually lie this far apart, which a file of a single fork cannot show at all. */
    private static final double BETWEEN_FORKS = 0.03;

    private PooledScore() {}

    static Observation read(Csv.Row row, String unit) {
        double score = numberOrNaN(row, "Score");
        Observation bare = Observation.ofForks(score, unit, new double[] {score});
        double error = row.columns().keySet().stream()
                .filter(column -> column.matches("(?i)Score Error.*"))
                .findFirst()
                .map(column -> row.text(column).isEmpty() ? Double.NaN : numberOrNaN(row, column))
                .orElse(Double.NaN);
        long samples = row.columns().containsKey("Samples") && error >= 0 ? row.whole("Samples") : 0;
        if (samples < 2) {
            return bare;
        }
        double pooledError =
                error / score / new TDistribution(null, (double) samples - 1).inverseCumulativeProbability(QUANTILE);
        int counted = (int) Math.min(samples, ITERATIONS_OF_A_FORK);
        double standardError = Math.hypot(pooledError * Math.sqrt(counted), BETWEEN_FORKS);
        return bare.withError(standardError * Math.sqrt(counted), counted);
    }

    private static double numberOrNaN(Csv.Row row, String column) {
        return row.text(column).equalsIgnoreCase("NaN") ? Double.NaN : row.number(column);
    }
}
