package clgauge.common;

/** Says that the driver reported success and delivered something else. */
public final class WrongDataException extends RuntimeException {
    public WrongDataException(String what) {
        super("wrong data: " + what);
    }
}
