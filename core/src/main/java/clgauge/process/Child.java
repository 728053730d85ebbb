package clgauge.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import clgauge.common.Text;
import clgauge.common.UserError;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Supervises a JVM that runs jobs one at a time. It starts on first use, and again after it has died. */
public final class Child implements AutoCloseable {

    private record Running(Process process, BlockingQueue<Message> inbox, Thread errorReader) {}

    private final Map<String, String> environment;
    private final List<String> jvmOptions;
    private final OutputTail output = new OutputTail();
    private @Nullable Running running;
    private boolean hasStarted;

    public Child(Map<String, String> environment, List<String> jvmOptions) {
        this.environment = environment;
        this.jvmOptions = jvmOptions;
    }

    /** Returns the libraries that the OpenCL loader will look for in this child. */
    public List<String> driverLibraries() {
        Map<String, String> all = new HashMap<>(System.getenv());
        all.putAll(environment);
        return InstalledDrivers.libraries(all);
    }

    /** Returns the options that every JVM which loads JOCL needs. */
    public static List<String> baseJvmOptions() {
        Path scratch = Scratch.folder();
        return List.of(
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-Djava.io.tmpdir=" + scratch,
                "-XX:ErrorFile=" + scratch.resolve("crash-%p.log"),
                "-XX:-CreateCoredumpOnCrash",
                // JOCL turns sources and options into bytes with the default charset.
                "-Dfile.encoding=UTF-8",
                "-XX:MaxRAMPercentage=90");
    }

    public <R extends Serializable> R call(ReportingJob<Signal, R> job, Duration deadline) throws JobFailure {
        return call(job, deadline, _ -> {});
    }

    /** Kills the child, and all that it started, if the job is silent for {@code deadline}. */
    @SuppressWarnings("unchecked") // The child runs this very job, so what it sends has the job's types.
    public <U extends Serializable, R extends Serializable> R call(
            ReportingJob<U, R> job, Duration deadline, Consumer<U> updates) throws JobFailure {
        output.clear();
        Running child = start();
        try {
            send(child.process(), job);
            while (true) {
                Message message = child.inbox().poll(deadline.toMillis(), TimeUnit.MILLISECONDS);
                switch (message) {
                    case Message.Started _ -> hasStarted = true;
                    case Message.CommandFailed failed -> throw failed.error();
                    case Message.Update update -> updates.accept((U) update.value());
                    case Message.Done done -> {
                        return (R) done.value();
                    }
                    case null, default -> throw failure(child, message, deadline);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private JobFailure failure(Running child, @Nullable Message message, Duration deadline)
            throws InterruptedException {
        Shutdown.yieldToInterrupt();
        if (message instanceof Message.DeviceFailed failed) {
            JobFailure failure = failed.failure();
            return failure.kind() == JobFailure.Kind.FAILED ? failure : withOutput(failure.kind(), failure.detail());
        }
        // A child whose output has ended gets a moment to exit by itself, so that its own status is reported.
        boolean exited = message != null && child.process().waitFor(Duration.ofSeconds(2));
        close();
        child.errorReader().join(1000);
        if (message != null && !hasStarted) {
            throw new UserError(
                    "Java cannot start a worker process; check its options and the limits on memory and processes:\n"
                            + output.text());
        }
        return message == null
                ? withOutput(
                        JobFailure.Kind.TIMEOUT,
                        "no answer in " + Text.significant(deadline.toMillis() / 1e3, 4)
                                + " s, so it was killed (--timeout sets the limit)")
                : withOutput(
                        JobFailure.Kind.CRASHED, died(exited ? child.process().exitValue() : -1));
    }

    public static String died(int status) {
        return "the process died with status " + status
                + (status > 128 && status < 160 ? " (signal " + (status - 128) + ")" : "");
    }

    private JobFailure withOutput(JobFailure.Kind kind, String what) {
        String last = output.text();
        return new JobFailure(kind, last.isEmpty() ? what : what + "\nLast output:\n" + last);
    }

    private void send(Process process, ReportingJob<?, ?> job) {
        try {
            process.getOutputStream().write(Serialization.line(job));
            process.getOutputStream().flush();
        } catch (IOException dead) {
            // Its readers report the death, with the status.
            output.add("could not send the job: " + dead.getMessage());
        }
    }

    private static void preload(Path library, Map<String, String> variables) {
        // The loader splits its list at spaces and colons.
        if (Files.exists(library) && library.toString().matches("[^\\s:]+")) {
            variables.merge("LD_PRELOAD", library.toString(), (theirs, ours) -> ours + " " + theirs);
        }
    }

    private Running start() {
        if (running == null) {
            hasStarted = false;
            List<String> command = new ArrayList<>();
            command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
            command.addAll(baseJvmOptions());
            command.addAll(List.of("-XX:-UsePerfData", "-Xms16m"));
            // A JVM refuses two collectors, and the user's choice can reach the child through its environment.
            if (ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                    .noneMatch(option -> option.matches("-XX:\\+Use\\w+GC"))) {
                command.add("-XX:+UseSerialGC");
            }
            command.addAll(jvmOptions);
            command.addAll(List.of(
                    "-cp",
                    System.getProperty("java.class.path"),
                    Worker.class.getName(),
                    Scratch.folder().toString()));
            ProcessBuilder builder = new ProcessBuilder(command);
            builder.environment().put(Scratch.VARIABLE, Scratch.folder().toString());
            builder.environment().putAll(environment);
            InstalledDrivers.runtimeToPreload(builder.environment())
                    .forEach(library -> preload(library, builder.environment()));
            // LLVM, inside PoCL and others, replaces the handler for SIGSEGV, which a healthy JVM raises and handles
            // itself.
            // The process can then die for no fault of the driver's. The JDK's libjsig keeps the JVM's handler first.
            preload(Path.of(System.getProperty("java.home"), "lib", "libjsig.so"), builder.environment());
            try {
                Process process = builder.start();
                BlockingQueue<Message> inbox = new LinkedBlockingQueue<>();
                read(process.getInputStream(), inbox);
                running = new Running(process, inbox, read(process.getErrorStream(), new LinkedBlockingQueue<>()));
            } catch (IOException e) {
                throw UserError.of("cannot start " + command.getFirst(), e);
            }
        }
        return running;
    }

    private Thread read(InputStream stream, BlockingQueue<Message> inbox) {
        return Thread.ofPlatform().daemon().start(() -> {
            try (BufferedReader lines = new BufferedReader(new InputStreamReader(stream, UTF_8))) {
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    if (line.startsWith(Serialization.MARK)) {
                        inbox.add((Message) Serialization.fromLine(line));
                    } else {
                        output.add(line);
                    }
                }
            } catch (IOException | RuntimeException cutOff) {
                output.add("its output was cut off: " + cutOff.getMessage());
            } finally {
                inbox.add(new Message.Ended());
            }
        });
    }

    /** Kills the child and waits until the system has taken its memory back. */
    @Override
    public void close() {
        if (running != null) {
            Process process = running.process();
            running = null;
            Shutdown.killTree(process.toHandle());
            try {
                // The wait is bounded, since a process that is stuck inside a kernel driver cannot be killed.
                process.waitFor(Duration.ofSeconds(30));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
