package clgauge.harness;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.groupingBy;

import clgauge.common.Text;
import clgauge.console.Progress;
import clgauge.devices.DriverCache;
import clgauge.harness.plan.PlannedCase;
import clgauge.harness.worker.Coldness;
import clgauge.harness.worker.PreparedProgram;
import clgauge.harness.worker.RunTrial;
import clgauge.model.Figure;
import clgauge.process.Background;
import clgauge.process.Child;
import clgauge.process.JobFailure;
import clgauge.programs.SourceProgram;
import java.time.Duration;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * Does the work that a run needs once and does not time: building and testing its programs, and rehearsing the cases
 * that compile many kernels. As nothing is timed, it goes on in several processes where the machine has room.
 */
final class Preparation {
    private interface Task {
        void runIn(Child child) throws JobFailure;

        default void failed(JobFailure failure) {}
    }

    private static final int LEAST_REHEARSALS = 4;

    private final TrialRunner trials;
    private final ProcessSupply supply;
    private final Deque<Task> tasks = new ConcurrentLinkedDeque<>();
    private final Map<String, Duration> buildTimes = new ConcurrentHashMap<>();
    private final Progress progress;
    private final Deque<String> rejections = new ConcurrentLinkedDeque<>();
    private final int programCount;

    Preparation(TrialRunner trials, ProcessSupply supply, Map<String, SourceProgram> programs) {
        this.trials = trials;
        this.supply = supply;
        trials.records().cases().stream()
                .filter(record -> !record.planned().program().isEmpty())
                .collect(groupingBy(
                        record -> requireNonNull(programs.get(record.planned().program()))))
                .entrySet()
                .stream()
                // The longest source goes first, since the others can be done beside it.
                .sorted(Comparator.comparingInt(users -> -users.getKey().text().length()))
                .forEach(users -> tasks.add(new ProgramTask(users.getKey(), users.getValue())));
        programCount = tasks.size();
        progress = new Progress(programCount);
    }

    /** Fills the run's driver cache for the first round. A failure is left for that round to meet and record. */
    void addRehearsals() {
        List<PlannedCase> compiling = trials.records().cases().stream()
                .map(CaseRecord::planned)
                .filter(planned -> planned.inRounds().rehearse())
                .toList();
        // Starting further processes takes about as long as a few cases take to compile.
        if (programCount > 0 || compiling.size() >= LEAST_REHEARSALS) {
            compiling.forEach(planned -> tasks.add(child -> child.call(
                    RunTrial.rehearsal(planned.method(), planned.series(), trials.device()), trials.deadline())));
        }
    }

    /** Returns why one of the user's programs was rejected, if all were. {@code meanwhile} runs beside the first tasks. */
    Optional<String> run(Runnable meanwhile) {
        CompletableFuture<Void> probing = null;
        try (progress) {
            for (boolean first = true; !tasks.isEmpty(); first = false) {
                try {
                    List<CompletableFuture<Child>> workers =
                            supply.start(DriverCache.WARM, tasks.size(), () -> {}).stream()
                                    .map(child -> Background.supply(() -> work(child)))
                                    .toList();
                    if (first && workers.size() > 1) {
                        probing = Background.run(this::probeColdness);
                        meanwhile.run();
                    }
                    workers.forEach(CompletableFuture::join);
                } catch (JobFailure failure) {
                    tasks.pop().failed(failure);
                }
            }
        }
        // Where the device takes one process at a time, the probe has had to wait.
        requireNonNullElseGet(probing, () -> Background.run(this::probeColdness))
                .join();
        return rejections.size() < programCount
                ? Optional.empty()
                : rejections.stream().findFirst();
    }

    /** A driver that fails here fails the cases too, which record it. Until then its coldness is unknown. */
    private void probeColdness() {
        if (trials.records().cases().stream()
                .map(CaseRecord::planned)
                .anyMatch(planned -> !planned.program().isEmpty() && planned.driverCache() == DriverCache.COLD)) {
            try (Child child = supply.newChild(DriverCache.COLD)) {
                child.call(new Coldness.Probe(trials.device()), trials.deadline());
            } catch (JobFailure failure) {
                progress.say("Could not tell whether cold builds are cold: " + Text.firstLine(failure.detail()));
            }
        }
    }

    /** A failure ends the process, so that the next task does not pay for what this one did to it. */
    private Child work(Child child) {
        try (child) {
            for (Task task = tasks.poll(); task != null; task = tasks.poll()) {
                try {
                    task.runIn(child);
                } catch (JobFailure failure) {
                    task.failed(failure);
                    break;
                }
            }
        }
        return child;
    }

    /** Says how long each program's first build took, by its name. */
    Map<String, Duration> buildTimes() {
        return buildTimes;
    }

    private final class ProgramTask implements Task {
        private final SourceProgram program;
        private final List<CaseRecord> users;

        ProgramTask(SourceProgram program, List<CaseRecord> users) {
            this.program = program;
            this.users = users;
        }

        @Override
        public void runIn(Child child) throws JobFailure {
            progress.begin("building and testing " + program.name());
            boolean withBinary =
                    users.stream().anyMatch(record -> record.planned().needsBinary());
            PreparedProgram.Answer answer =
                    child.call(new PreparedProgram.Prepare(program, withBinary), trials.deadline());
            switch (answer) {
                case PreparedProgram.Ready ready -> buildTimes.put(program.name(), ready.buildTime());
                case PreparedProgram.Rejected rejected -> {
                    rejections.add(rejected.reason());
                    if (programCount > 1) {
                        failed(new JobFailure(JobFailure.Kind.FAILED, rejected.reason()));
                    }
                }
                case PreparedProgram.Unsuited unsuited ->
                    users.forEach(record -> record.end(Figure.Status.SKIPPED, unsuited.reason(), ""));
            }
        }

        @Override
        public void failed(JobFailure failure) {
            trials.records().fail(users, failure, progress);
        }
    }
}
