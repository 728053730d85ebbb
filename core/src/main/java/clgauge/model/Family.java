package clgauge.model;

/** A group of benchmarks that a report shows together. */
public enum Family {
    TRANSFER,
    PROGRAM,
    DEVICE
}
