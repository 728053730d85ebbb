package clgauge.startup.records;

/** Lists the parts of a start, in order. Each is a metric of the start's total. */
public enum StartStep {
    /** This runs from asking for the process until Java has started and has loaded JOCL. */
    PROCESS,
    PLATFORMS,
    CONTEXT,
    PROGRAMS
}
