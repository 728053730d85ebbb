package clgauge.process;

import java.io.Serializable;
import java.util.function.Consumer;

/** Work that is sent to a child and runs there. */
public interface Job<R extends Serializable> extends Serializable {
    /** Each of the {@code updates} reaches the parent at once, and restarts its deadline. */
    R run(Consumer<Serializable> updates) throws Exception;
}
