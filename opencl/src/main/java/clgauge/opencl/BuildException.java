package clgauge.opencl;

/** Says that the compiler rejected a program. The message ends with its log. */
public final class BuildException extends OpenClException {
    private final String call;
    private final int code;
    private final String log;

    BuildException(String call, int code, String log) {
        super(call, code, log);
        this.call = call;
        this.code = code;
        this.log = log;
    }

    /** Returns the same failure, with a sentence after the log. */
    public BuildException withHint(String hint) {
        return new BuildException(call, code, log.strip() + "\n" + hint);
    }
}
