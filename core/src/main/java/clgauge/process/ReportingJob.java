package clgauge.process;

import java.io.Serializable;
import java.util.function.Consumer;

/** Describes work that is sent to a child, and that tells the parent how it goes before it gives its result. */
public interface ReportingJob<U extends Serializable, R extends Serializable> extends Serializable {
    /** Each of the {@code updates} reaches the parent at once, and restarts its deadline. */
    R run(Consumer<U> updates) throws JobFailure;
}
