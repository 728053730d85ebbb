package clgauge.model;

/** The command that made a run, which decides what records its folder holds. */
public enum RunKind {
    BENCHMARKS,
    STRESS,
    CHECK
}
