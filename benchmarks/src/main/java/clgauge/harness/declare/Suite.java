package clgauge.harness.declare;

import java.time.Duration;

/** Names a choice of cases. Each suite holds the one before it. */
public enum Suite {
    // The budgets leave four and five seconds of 15 and 90 for finding the device and drawing the report.
    QUICK(1, 2, Duration.ofSeconds(11)),
    STANDARD(3, 3, Duration.ofSeconds(85)),
    /** This suite takes every declared value of every parameter. */
    FULL(3, 3, Duration.ofMinutes(10));

    public final int forks;
    public final int leastRounds;

    public final Duration budget;

    Suite(int forks, int leastRounds, Duration budget) {
        this.forks = forks;
        this.leastRounds = leastRounds;
        this.budget = budget;
    }
}
