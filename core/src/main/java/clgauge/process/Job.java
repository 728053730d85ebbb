package clgauge.process;

import java.io.Serializable;
import java.util.function.Consumer;

/** Describes work that is sent to a child, and that is silent until it gives its result. */
public interface Job<R extends Serializable> extends ReportingJob<Signal, R> {
    R run() throws JobFailure;

    @Override
    default R run(Consumer<Signal> updates) throws JobFailure {
        return run();
    }
}
