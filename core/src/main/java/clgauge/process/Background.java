package clgauge.process;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Runs work that mostly waits for a child on a thread of its own, where a shared pool would make it queue. */
public final class Background {
    private Background() {}

    public static <T> CompletableFuture<T> supply(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Background::start);
    }

    public static CompletableFuture<Void> run(Runnable work) {
        return CompletableFuture.runAsync(work, Background::start);
    }

    private static void start(Runnable task) {
        new Thread(task).start();
    }
}
