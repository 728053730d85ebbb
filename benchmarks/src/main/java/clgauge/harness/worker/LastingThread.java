package clgauge.harness.worker;

import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Gives JMH the same thread for every trial of a process. A new thread gets another of the C library's heaps, in which a
 * compiler's first build is 5 to 20% slower than its next.
 */
public final class LastingThread extends AbstractExecutorService {
    /** These make JMH use it, and suit only trials of one thread. */
    public static final List<String> JVM_OPTIONS =
            List.of("-Djmh.executor=CUSTOM", "-Djmh.executor.class=" + LastingThread.class.getName());

    private static final ExecutorService THREAD = Executors.newSingleThreadExecutor();

    /** JMH calls this for each trial. */
    public LastingThread(int threads, String benchmark) {
        if (threads != 1) {
            throw new IllegalArgumentException(benchmark + " needs forks for its " + threads + " threads");
        }
    }

    @Override
    public void execute(Runnable iteration) {
        THREAD.execute(iteration);
    }

    @Override
    public void shutdown() {}

    @Override
    public List<Runnable> shutdownNow() {
        return List.of();
    }

    @Override
    public boolean isShutdown() {
        return false;
    }

    @Override
    public boolean isTerminated() {
        return false;
    }

    /** JMH has waited for each iteration by now. */
    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) {
        return true;
    }
}
