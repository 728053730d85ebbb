package clgauge.process;

import clgauge.common.Text;

/** A job ended without a result. */
public final class JobFailure extends Exception {
    public enum Kind {
        /** It threw; the child lives on. */
        FAILED,
        CRASHED,
        TIMEOUT
    }

    private final Kind kind;

    public JobFailure(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    /** Our own exceptions explain themselves; any other needs its class and origin to make sense. */
    public static JobFailure thrown(Throwable problem) {
        if (problem instanceof JobFailure failure) {
            return failure;
        }
        StackTraceElement[] trace = problem.getStackTrace();
        String message = problem.getClass().getName().startsWith("clgauge.")
                ? Text.message(problem)
                : problem + (trace.length == 0 ? "" : " at " + trace[0]);
        return new JobFailure(Kind.FAILED, message);
    }

    public Kind kind() {
        return kind;
    }

    public String detail() {
        return Text.message(this);
    }
}
