package clgauge.process;

/** An update or a result that says only that the job has come this far. */
public enum Signal {
    DONE
}
