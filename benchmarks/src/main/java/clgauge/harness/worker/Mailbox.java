package clgauge.harness.worker;

import static java.util.Objects.requireNonNull;

import clgauge.process.Scratch;
import clgauge.process.Wire;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Carries the {@link Trial} to a benchmark's threads, and their notes back, since JMH carries nothing but text. A fork
 * needs files for that. Within one process there are none, because a driver's own files can be slowed by ours.
 */
final class Mailbox {
    private static final String FOLDER_PROPERTY = "clgauge.mailbox";
    private static final String TRIAL = "trial";
    private static final Map<String, Serializable> IN_PROCESS = new ConcurrentHashMap<>();

    private final @Nullable Path folder;

    private Mailbox(@Nullable Path folder) {
        this.folder = folder;
    }

    static Mailbox open(Trial trial, boolean forFork) {
        Mailbox mailbox = new Mailbox(forFork ? Scratch.inherited().resolve("fork-" + UUID.randomUUID()) : null);
        mailbox.put(TRIAL, trial);
        return mailbox;
    }

    /** The one that was opened for the benchmark that is running. */
    static Mailbox current() {
        String folder = System.getProperty(FOLDER_PROPERTY);
        return new Mailbox(folder == null ? null : Path.of(folder));
    }

    /** What a fork needs to find it. */
    List<String> jvmOptions() {
        return folder == null ? List.of() : List.of("-D" + FOLDER_PROPERTY + "=" + folder);
    }

    Trial trial() {
        return get(TRIAL, Trial.class);
    }

    void leaveNotes(int thread, TrialNotes notes) {
        put("notes-" + thread, notes);
    }

    TrialNotes notes(int thread) {
        return get("notes-" + thread, TrialNotes.class);
    }

    private void put(String name, Serializable value) {
        if (folder == null) {
            IN_PROCESS.put(name, value);
        } else {
            Wire.save(folder.resolve(name), value);
        }
    }

    private <T> T get(String name, Class<T> type) {
        return folder == null ? type.cast(requireNonNull(IN_PROCESS.get(name))) : Wire.load(folder.resolve(name), type);
    }

    /** Leaves nothing that the next trial could take for its own. */
    void empty() {
        IN_PROCESS.clear();
    }
}
