package clgauge.model;

/** Names the command that made a run, which decides what records its folder holds. */
public enum RunKind {
    BENCHMARKS,
    STARTUP,
    STRESS,
    CHECK
}
