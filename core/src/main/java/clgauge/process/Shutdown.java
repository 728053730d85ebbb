package clgauge.process;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Makes sure that no child and no scratch file outlives the parent, whether it exits or gets Ctrl-C. */
public final class Shutdown {
    private static final CountDownLatch BEGUN = new CountDownLatch(1);

    private Shutdown() {}

    static void arm(Path scratch) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            BEGUN.countDown();
            ProcessHandle.current().children().forEach(Shutdown::killTree);
            Scratch.delete(scratch);
        }));
    }

    static void killTree(ProcessHandle root) {
        List<ProcessHandle> descendants = root.descendants().toList();
        root.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }

    /**
     * Call this before blaming a driver for a death. Ctrl-C reaches the children too, perhaps before it reaches us;
     * if that is what killed them, this never returns.
     */
    static void yieldToInterrupt() throws InterruptedException {
        // Every failed job pays this wait, so it is short.
        if (BEGUN.await(150, TimeUnit.MILLISECONDS)) {
            Thread.currentThread().join();
        }
    }
}
