package clgauge.harness.worker;

/** Says why a benchmark cannot run on this device or host. It is never thrown for an error. */
public final class Skip extends RuntimeException {
    public Skip(String reason) {
        super(reason);
    }
}
