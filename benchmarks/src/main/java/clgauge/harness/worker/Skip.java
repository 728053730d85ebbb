package clgauge.harness.worker;

/** Thrown by a benchmark that cannot run on this device or host, with the reason. Never for an error. */
public final class Skip extends RuntimeException {
    public Skip(String reason) {
        super(reason);
    }
}
