package clgauge.model;

/** Names the figure that a benchmark is charted and judged by. Less time is better, and so is more throughput. */
public enum MainMetric {
    TIME(Figure.TIME),
    THROUGHPUT(Figure.THROUGHPUT),
    /** This is the inverse of a throughput whose steps each wait for the one before, and is judged by that. */
    LATENCY(Figure.LATENCY);

    private final String metric;

    MainMetric(String metric) {
        this.metric = metric;
    }

    /** Returns its name in the {@code metric} column. */
    public String metric() {
        return metric;
    }
}
