package clgauge.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Runs each job that arrives in the child, and dies with the parent. */
public final class Worker {
    /** This comes first, so that it is the moment at which Java had started. */
    @SuppressWarnings("TimeInStaticInitializer")
    public static final Instant ENTERED = Instant.now();

    private static final PrintStream TO_PARENT = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);

    private static final int MOST_DELETIONS = 10;
    private static final Duration DELETION_PAUSE = Duration.ofMillis(300);

    private Worker() {}

    /** The argument is the parent's scratch folder. */
    public static void main(String[] args) throws InterruptedException {
        System.setOut(System.err);
        BlockingQueue<ReportingJob<?, ?>> jobs = new LinkedBlockingQueue<>();
        Path scratch = Path.of(args[0]);
        new Thread(() -> receive(jobs, scratch), "jobs").start();
        send(new Message.Started());
        while (true) {
            ReportingJob<?, ?> job = jobs.take();
            try {
                send(run(job));
            } catch (Throwable problem) {
                send(Blame.onDevice(problem)
                        .<Message>map(Message.DeviceFailed::new)
                        .orElseGet(() -> new Message.CommandFailed(Blame.elsewhere(problem))));
            }
        }
    }

    private static <U extends Serializable> Message run(ReportingJob<U, ?> job) throws JobFailure {
        return new Message.Done(job.run(update -> send(new Message.Update(update))));
    }

    private static void send(Message message) {
        TO_PARENT.writeBytes(Serialization.line(message));
    }

    /** A living parent kills its children and never closes their input: the end of input means that it is dead. */
    private static void receive(BlockingQueue<ReportingJob<?, ?>> jobs, Path scratch) {
        try {
            new BufferedReader(new InputStreamReader(System.in, UTF_8))
                    .lines()
                    .filter(line -> line.startsWith(Serialization.MARK))
                    .forEach(line -> jobs.add((ReportingJob<?, ?>) Serialization.fromLine(line)));
            ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
            // A build that is under way can put its folders back.
            for (int tries = 0; tries < MOST_DELETIONS && Files.exists(scratch); tries++) {
                Scratch.delete(scratch);
                LockSupport.parkNanos(DELETION_PAUSE.toNanos());
            }
        } catch (RuntimeException e) {
            System.err.println(e);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    /** Ends a process that a worker started, should the worker be killed before it can clean up. */
    public static void haltWhenOrphaned() {
        Optional<ProcessHandle> parent = ProcessHandle.current().parent();
        Thread.ofPlatform().daemon().name("orphan watch").start(() -> {
            while (ProcessHandle.current().parent().equals(parent)) {
                LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
            }
            Runtime.getRuntime().halt(1);
        });
    }
}
