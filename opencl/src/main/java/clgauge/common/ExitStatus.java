package clgauge.common;

/** Lists the statuses that the process can exit with. */
public enum ExitStatus {
    OK(0),
    /** The command met wrong data, a crash, a hang, a failed test or a regression. */
    FINDING(1),
    BAD_INPUT(2),
    NO_DEVICE(3),
    /** The fault lies in clgauge itself. */
    OWN_FAULT(4);

    private final int code;

    ExitStatus(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }

    public ExitStatus orWorse(ExitStatus other) {
        return other.code > code ? other : this;
    }

    public static ExitStatus findingIf(boolean found) {
        return found ? FINDING : OK;
    }
}
