package clgauge.startup;

import clgauge.common.ExitStatus;
import clgauge.common.Sizes;
import clgauge.devices.FreeMemory;
import clgauge.opencl.DeviceInfo;
import clgauge.process.Background;
import clgauge.process.Child;
import clgauge.process.JobFailure;
import clgauge.programs.SourceProgram;
import clgauge.programs.worker.BuildIntoCache;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Builds programs into a cache in several processes at once. Processes serve better than threads, which some drivers admit one at a time. */
public final class CacheFiller {
    /** This only has to catch a hang, and a user's large program may be slow to build and test. */
    public static final Duration USUAL_DEADLINE = Duration.ofMinutes(10);

    /** No work reaches this. */
    public static final Duration NO_END = Duration.ofDays(100_000);

    /** A compiler can take this much for one large program. */
    private static final long MEMORY_FOR_EACH = 2 * Sizes.GIB;

    private static final int MOST_AT_ONCE = 16;

    private final BuildIntoCache.Open open;
    private final Map<String, String> environment;
    private final Duration deadline;

    public CacheFiller(DeviceInfo device, Path folder, Map<String, String> environment, Duration deadline) {
        this.open = new BuildIntoCache.Open(device, folder.toString());
        this.environment = environment;
        this.deadline = deadline;
    }

    /** Says how many compilers this machine has room for. */
    public static int mostAtOnce(int programs) {
        return (int) Math.max(
                1,
                Collections.min(List.of(
                        (long) MOST_AT_ONCE,
                        (long) programs,
                        (long) Runtime.getRuntime().availableProcessors(),
                        FreeMemory.usableBytes() / MEMORY_FOR_EACH)));
    }

    /**
     * Takes the jobs in order, and hands each answer to {@code answers}, one at a time.
     *
     * @param timeLeft says how much longer it may go on; a job that this cuts off gets no answer
     */
    public void fill(
            List<BuildIntoCache> jobs,
            int workers,
            Supplier<Duration> timeLeft,
            BiConsumer<SourceProgram, BuildIntoCache.Answer> answers) {
        Deque<BuildIntoCache> waiting = new ConcurrentLinkedDeque<>(jobs);
        BiConsumer<SourceProgram, BuildIntoCache.Answer> inTurn = (program, answer) -> {
            synchronized (this) {
                answers.accept(program, answer);
            }
        };
        List<CompletableFuture<Optional<JobFailure>>> running = Stream.generate(
                        () -> Background.supply(() -> work(waiting, timeLeft, inTurn)))
                .limit(workers)
                .toList();
        // A card in exclusive mode opens for only one worker, which then does all the work.
        List<JobFailure> refusals =
                running.stream().flatMap(worker -> worker.join().stream()).toList();
        if (refusals.size() == workers) {
            waiting.forEach(job -> answers.accept(
                    job.program(),
                    new BuildIntoCache.Answer(
                            ExitStatus.FINDING, refusals.getFirst().detail())));
        }
    }

    /** Returns why it could not open the device, if that ended it. */
    private Optional<JobFailure> work(
            Deque<BuildIntoCache> waiting,
            Supplier<Duration> timeLeft,
            BiConsumer<SourceProgram, BuildIntoCache.Answer> answers) {
        while (!waiting.isEmpty() && !timeLeft.get().isNegative()) {
            try (Child worker = new Child(environment, List.of())) {
                worker.call(open, deadline);
                buildUntilFailure(worker, waiting, timeLeft, answers);
            } catch (JobFailure failure) {
                return Optional.of(failure);
            }
        }
        return Optional.empty();
    }

    private void buildUntilFailure(
            Child worker,
            Deque<BuildIntoCache> waiting,
            Supplier<Duration> timeLeft,
            BiConsumer<SourceProgram, BuildIntoCache.Answer> answers) {
        for (BuildIntoCache job = waiting.poll(); job != null && !timeLeft.get().isNegative(); job = waiting.poll()) {
            Duration allowed = Collections.min(List.of(deadline, timeLeft.get().plusMillis(1)));
            try {
                answers.accept(job.program(), worker.call(job, allowed));
            } catch (JobFailure failure) {
                if (failure.kind() != JobFailure.Kind.TIMEOUT || allowed.equals(deadline)) {
                    answers.accept(job.program(), new BuildIntoCache.Answer(ExitStatus.FINDING, failure.detail()));
                }
                return;
            }
        }
    }
}
