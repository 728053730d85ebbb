package clgauge.startup.records;

/** Lists the parts of a start, in order. Each is a metric of the start's total. */
public enum StartStep {
    /** This runs from asking for the process until Java has started and has loaded JOCL. */
    PROCESS,
    PLATFORMS,
    CONTEXT,

    /** This is what the first build of a process costs beyond any other. A start from binaries has none. */
    COMPILER,

    PROGRAMS
}
