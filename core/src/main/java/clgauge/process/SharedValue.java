package clgauge.process;

import clgauge.common.AtomicFile;
import clgauge.common.Digest;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Names a typed value that one of a run's child processes leaves for the others, in the run's private folder. */
public record SharedValue<T extends Serializable>(String key, Class<T> type) {
    private Path file() {
        return Scratch.inherited().resolve("shared-" + Digest.of(type.getName() + " " + key));
    }

    public void save(T value) {
        AtomicFile.write(file(), Serialization.bytes(value));
    }

    public T load() {
        try {
            return type.cast(Serialization.object(Files.readAllBytes(file())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Threads wait for each other here, so that all of them get the same value. */
    public T loadOrSave(Supplier<T> first) {
        synchronized (SharedValue.class) {
            if (!Files.exists(file())) {
                save(first.get());
            }
            return load();
        }
    }
}
