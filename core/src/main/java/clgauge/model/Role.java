package clgauge.model;

/** Says what a benchmark's parameter means to the harness and the reports, whatever it is called. */
public enum Role {
    /** Its values are byte counts, and a user may give any other. */
    SIZE,
    /** Its values name programs, which {@code --kernel} replaces. */
    PROGRAM,
    /** Its values are {@code cold} and {@code warm}, and set the state of the driver's own cache. */
    DRIVER_CACHE
}
