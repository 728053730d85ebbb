package clgauge.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The child's side: runs each job that arrives, and dies with its parent. */
public final class Worker {
    /** Sent before any job, so that a death without it is known to be no driver's doing. */
    record Started() implements Serializable {}

    record Update(Serializable value) implements Serializable {}

    record Done(Serializable value) implements Serializable {}

    private static final PrintStream TO_PARENT = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);

    private Worker() {}

    public static void main(String[] args) throws InterruptedException {
        System.setOut(System.err);
        BlockingQueue<Job<?>> jobs = new LinkedBlockingQueue<>();
        Path scratch = Scratch.inherited();
        new Thread(() -> receive(jobs, scratch), "jobs").start();
        send(new Started());
        while (true) {
            Job<?> job = jobs.take();
            try {
                send(new Done(job.run(update -> send(new Update(update)))));
            } catch (Throwable problem) {
                send(Blame.onDevice(problem)
                        .<Serializable>map(failure -> failure)
                        .orElseGet(() -> Blame.elsewhere(problem)));
            }
        }
    }

    private static void send(Serializable message) {
        TO_PARENT.writeBytes(Wire.line(message));
    }

    /** A living parent kills its children and never closes their input: the end of input means that it is dead. */
    private static void receive(BlockingQueue<Job<?>> jobs, Path scratch) {
        try {
            new BufferedReader(new InputStreamReader(System.in, UTF_8))
                    .lines()
                    .filter(line -> line.startsWith(Wire.MARK))
                    .forEach(line -> jobs.add((Job<?>) Wire.fromLine(line)));
            ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
            Scratch.delete(scratch);
        } catch (RuntimeException e) {
            System.err.println(e);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    /** For a process that a worker starts, should the worker be killed before it can clean up. */
    public static void haltWhenOrphaned() {
        Optional<ProcessHandle> parent = ProcessHandle.current().parent();
        Thread watch = new Thread(
                () -> {
                    while (ProcessHandle.current().parent().equals(parent)) {
                        LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
                    }
                    Runtime.getRuntime().halt(1);
                },
                "orphan watch");
        watch.setDaemon(true);
        watch.start();
    }
}
