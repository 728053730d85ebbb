package clgauge.startup.worker;

import clgauge.devices.ProcessorWatch;
import clgauge.model.Contention;
import clgauge.model.Figure;
import clgauge.opencl.Context;
import clgauge.opencl.Device;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Platforms;
import clgauge.opencl.Queue;
import clgauge.opencl.cache.CacheFolder;
import clgauge.opencl.cache.ProgramCache;
import clgauge.process.Background;
import clgauge.process.Blame;
import clgauge.process.ReportingJob;
import clgauge.process.Worker;
import clgauge.programs.SourceProgram;
import clgauge.programs.format.ProgramTest;
import clgauge.programs.format.ProgramTestParser;
import clgauge.programs.worker.FirstUse;
import clgauge.startup.records.StartStep;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Starts as an application would, in a child that has done nothing else, and times each step.
 *
 * @param unsaved have no binary, so only the reading of their files is timed
 * @param expected holds each program's result in the first start, by name, and is empty in that start
 * @param allowed is the time after which no further program is begun
 * @param cacheFolder holds the binaries, or is null for a start from source
 * @param salt is new for each empty driver cache, and makes each text new to a driver whose cache cannot be emptied
 * @param asked is the moment at which the parent asked for this process
 */
public record StartJob(
        DeviceInfo device,
        List<SourceProgram> programs,
        List<SourceProgram> unsaved,
        Map<String, String> expected,
        int threads,
        Duration allowed,
        @Nullable String cacheFolder,
        int salt,
        Instant asked)
        implements ReportingJob<StartJob.Update, Timeline> {
    public sealed interface Update extends Serializable {}

    /** Tells the parent whom to blame, should the process die now. While clgauge builds a program of its own, that is none. */
    public record Begun(@Nullable String program) implements Update {}

    public record Ended(String program, Figure.Status status, String detail) implements Update {}

    @Override
    public Timeline run(Consumer<Update> updates) {
        ProcessorWatch watch = new ProcessorWatch();
        watch.beginTimedRegion();
        Map<StartStep, Double> steps = new EnumMap<>(StartStep.class);
        long start = System.nanoTime();
        Platforms.loadLibraries();
        steps.put(
                StartStep.PROCESS,
                since(start) + (double) Duration.between(asked, Worker.ENTERED).toNanos() / 1e3);
        start = System.nanoTime();
        Platforms.start(device);
        steps.put(StartStep.PLATFORMS, since(start));
        Device found = Platforms.find(device);
        start = System.nanoTime();
        Context context = new Context(found);
        Queue queue = context.queue();
        steps.put(StartStep.CONTEXT, since(start));
        start = System.nanoTime();
        ProgramCache cache = cacheFolder == null
                ? null
                : new ProgramCache(CacheFolder.open(Path.of(cacheFolder), System.err::println));
        double beforeLoads = since(start);

        List<ProgramStart> prepared = prepare(context, queue, cache, updates);
        for (SourceProgram program : unsaved) {
            ProgramTest test = program.test();
            start = System.nanoTime();
            ProgramStart.lookUp(program, test, device).fingerprint();
            beforeLoads += since(start);
        }
        updates.accept(new Begun(null));
        steps.put(StartStep.COMPILER, cache != null ? 0 : loadCompiler(context, queue));
        Deque<ProgramStart> started = new ConcurrentLinkedDeque<>();
        start = System.nanoTime();
        runAll(prepared, started, updates);
        // On one thread the sum leaves out our own messages to the parent.
        steps.put(
                StartStep.PROGRAMS,
                beforeLoads
                        + (threads > 1
                                ? since(start)
                                : started.stream()
                                        .mapToDouble(ProgramStart::microseconds)
                                        .sum()));
        watch.endTimedRegion();
        Contention contention = watch.contention();

        Map<String, Timeline.Ready> ready = new LinkedHashMap<>();
        started.forEach(each ->
                attempt(each.name, updates, () -> ready.put(each.name, each.verify(expected.get(each.name)))));
        return new Timeline(steps, ready, contention);
    }

    /** Builds the smallest program twice, so that no program of the set is charged for being the first. Returns the difference. */
    private double loadCompiler(Context context, Queue queue) {
        boolean launches =
                programs.stream().anyMatch(program -> !program.test().subtests().isEmpty());
        double[] times = IntStream.of(salt, salt + 1)
                .mapToDouble(value -> {
                    SourceProgram tiny =
                            SourceProgram.bundled("-D SALT=" + value).getFirst();
                    ProgramTest test = launches
                            ? tiny.test()
                            : ProgramTestParser.parse(
                                    tiny.name(), null, "kernel void k(global int* out) { *out = SALT; }");
                    ProgramStart build = new ProgramStart(context, queue, tiny, test, Optional.empty(), null);
                    build.run();
                    return build.microseconds();
                })
                .toArray();
        return Math.max(0, times[0] - times[1]);
    }

    private List<ProgramStart> prepare(
            Context context, Queue queue, @Nullable ProgramCache cache, Consumer<Update> updates) {
        List<ProgramStart> prepared = new ArrayList<>();
        for (SourceProgram program : programs) {
            ProgramTest test = program.test();
            // On a shared queue, one thread's test would wait for another's.
            FirstUse.obstacle(context, program, test)
                    .ifPresentOrElse(
                            why -> updates.accept(new Ended(program.name(), Figure.Status.SKIPPED, why)),
                            () -> attempt(
                                    program.name(),
                                    updates,
                                    () -> prepared.add(new ProgramStart(
                                            context,
                                            threads > 1 && !test.subtests().isEmpty() ? context.queue() : queue,
                                            program,
                                            test,
                                            cache != null || device.driver().canStartEmpty()
                                                    ? Optional.empty()
                                                    : program.saltKernel(salt),
                                            cache))));
        }
        return prepared;
    }

    private void runAll(List<ProgramStart> prepared, Deque<ProgramStart> started, Consumer<Update> updates) {
        Deque<ProgramStart> waiting = new ConcurrentLinkedDeque<>(prepared);
        long start = System.nanoTime();
        Runnable work = () -> Stream.iterate(
                        waiting.poll(),
                        Objects::nonNull,
                        _ -> System.nanoTime() - start < allowed.toNanos() ? waiting.poll() : null)
                .forEach(each -> attempt(each.name, updates, () -> {
                    each.run();
                    started.add(each);
                }));
        List<CompletableFuture<Void>> others =
                Stream.generate(() -> Background.run(work)).limit(threads - 1L).toList();
        work.run();
        others.forEach(CompletableFuture::join);
    }

    private static void attempt(String program, Consumer<Update> updates, Runnable step) {
        updates.accept(new Begun(program));
        try {
            step.run();
        } catch (RuntimeException e) {
            updates.accept(new Ended(
                    program,
                    Figure.Status.FAILED,
                    Blame.onDevice(e).orElseThrow(() -> e).detail()));
        }
    }

    private static double since(long nanoTime) {
        return (double) (System.nanoTime() - nanoTime) / 1e3;
    }
}
