package clgauge.opencl;

/** The compiler rejected a program. The message ends with its log. */
public final class BuildException extends OpenClException {
    BuildException(String call, int code, String log) {
        super(call, code, log);
    }
}
