package clgauge.model;

/** Names a group of benchmarks that a report shows together. */
public enum Family {
    TRANSFER,
    PROGRAM,
    STARTUP,
    DEVICE
}
