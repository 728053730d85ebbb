package clgauge.process;

import clgauge.common.Text;

/** Says that a job ended without a result, through the fault of the device or its driver. */
public final class JobFailure extends Exception {
    public enum Kind {
        /** The driver gave an error or wrong data; the child lives on. */
        FAILED,
        CRASHED,
        TIMEOUT
    }

    private final Kind kind;

    public JobFailure(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    public String detail() {
        return Text.message(this);
    }
}
