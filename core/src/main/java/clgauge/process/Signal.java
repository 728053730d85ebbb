package clgauge.process;

/** Serves as an update or a result that says only that the job has come this far. */
public enum Signal {
    DONE
}
