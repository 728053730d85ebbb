package clgauge.harness;

/** A choice of cases. Each suite holds the one before it. */
public enum Suite {
    QUICK(1),
    STANDARD(3),
    /** Every declared value of every parameter. */
    FULL(3);

    private final int forks;

    Suite(int forks) {
        this.forks = forks;
    }

    int forks() {
        return forks;
    }
}
