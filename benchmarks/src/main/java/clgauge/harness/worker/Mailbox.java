package clgauge.harness.worker;

import static java.util.Objects.requireNonNull;

import clgauge.process.SharedValue;
import java.io.Serializable;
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
    private static final String FORK_PROPERTY = "clgauge.mailbox";
    private static final Map<SharedValue<?>, Serializable> IN_PROCESS = new ConcurrentHashMap<>();

    /** This is null when the benchmark runs in the process that started it. */
    private final @Nullable String fork;

    private Mailbox(@Nullable String fork) {
        this.fork = fork;
    }

    static Mailbox open(Trial trial, boolean forFork) {
        Mailbox mailbox = new Mailbox(forFork ? UUID.randomUUID().toString() : null);
        mailbox.put(mailbox.trialSlot(), trial);
        return mailbox;
    }

    /** Returns the one that was opened for the benchmark that is running. */
    static Mailbox current() {
        return new Mailbox(System.getProperty(FORK_PROPERTY));
    }

    /** A fork needs these options to find it. */
    List<String> jvmOptions() {
        return fork == null ? List.of() : List.of("-D" + FORK_PROPERTY + "=" + fork);
    }

    static boolean isItsOption(String jvmOption) {
        return jvmOption.startsWith("-D" + FORK_PROPERTY + "=");
    }

    Trial trial() {
        return get(trialSlot());
    }

    void leaveNotes(int thread, TrialNotes notes) {
        put(notesSlot(thread), notes);
    }

    TrialNotes notes(int thread) {
        return get(notesSlot(thread));
    }

    private SharedValue<Trial> trialSlot() {
        return new SharedValue<>(String.valueOf(fork), Trial.class);
    }

    private SharedValue<TrialNotes> notesSlot(int thread) {
        return new SharedValue<>(fork + " " + thread, TrialNotes.class);
    }

    private <T extends Serializable> void put(SharedValue<T> slot, T value) {
        if (fork == null) {
            IN_PROCESS.put(slot, value);
        } else {
            slot.save(value);
        }
    }

    private <T extends Serializable> T get(SharedValue<T> slot) {
        return fork == null ? slot.type().cast(requireNonNull(IN_PROCESS.get(slot))) : slot.load();
    }

    /** Leaves nothing that the next trial could take for its own. */
    void empty() {
        IN_PROCESS.clear();
    }
}
