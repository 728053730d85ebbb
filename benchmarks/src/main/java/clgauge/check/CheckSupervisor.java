package clgauge.check;

import static java.util.Objects.requireNonNull;

import clgauge.check.worker.CheckJob;
import clgauge.check.worker.CheckOptions;
import clgauge.check.worker.CheckSource;
import clgauge.common.Text;
import clgauge.devices.DriverCache;
import clgauge.model.Check;
import clgauge.process.Child;
import clgauge.process.JobFailure;
import clgauge.programs.TestVerdict;
import clgauge.store.RunFolder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Supervises one worker of the pool from the parent. A test that kills the worker costs that test alone. */
final class CheckSupervisor implements AutoCloseable {
    private final RunFolder run;
    private final CheckOptions options;
    private final Duration deadline;
    // The driver's cache is off: it is the compiler that is under test, and hashing for a cache costs time.
    private final Child child = new Child(DriverCache.COLD.environment(), List.of("-XX:TieredStopAtLevel=1"));
    /** This is true once a kernel has run in the worker's process, and so may have damaged it. */
    private boolean used;

    CheckSupervisor(RunFolder run, CheckOptions options, Duration deadline) {
        this.run = run;
        this.options = options;
        this.deadline = deadline;
    }

    /** Returns the row for the file, then one for each test. */
    List<Check> check(CheckSource source) {
        Ledger ledger = new Ledger(source);
        while (ledger.fileVerdict == null) {
            ledger.prepared = false;
            try {
                child.call(new CheckJob(run.device(), source, ledger.tests.size(), options), deadline, ledger::accept);
                ledger.finish();
            } catch (JobFailure failure) {
                boolean suspect = used;
                // An error from the driver can spoil its context, though one from the parser cannot.
                if (failure.kind() != JobFailure.Kind.FAILED || ledger.listed != null) {
                    child.close();
                    used = false;
                }
                if (failure.kind() == JobFailure.Kind.CRASHED && suspect) {
                    ledger.firstCrash = failure.detail();
                } else {
                    ledger.blame(failure);
                }
            }
        }
        return ledger.rows();
    }

    @Override
    public void close() {
        child.close();
    }

    /** Collects what has been heard of one source, over however many workers it takes. */
    private final class Ledger {
        final CheckSource source;
        final List<Check> tests = new ArrayList<>();
        final long start = System.nanoTime();
        long stepStart = start;
        CheckJob.@Nullable Listed listed;
        boolean prepared;

        @Nullable
        TestVerdict fileVerdict;
        /** This holds a crash that may have been an earlier test's doing, while the test is tried in a new worker. */
        @Nullable
        String firstCrash;

        Ledger(CheckSource source) {
            this.source = source;
        }

        void accept(CheckJob.Step update) {
            switch (update) {
                case CheckJob.Listed names -> listed = names;
                case CheckJob.Prepared preparation -> {
                    prepared = preparation.verdict().equals(TestVerdict.PASS);
                    fileVerdict = prepared ? null : preparation.verdict();
                }
                case CheckJob.Tested tested -> {
                    used = true;
                    addTest(tested.verdict());
                }
            }
            stepStart = System.nanoTime();
        }

        void addTest(TestVerdict verdict) {
            tests.add(row(requireNonNull(listed).testNames().get(tests.size()), withFirstCrash(verdict), stepStart));
        }

        /** A crash that did not repeat goes on record with the next verdict, a test's or else the file's. */
        TestVerdict withFirstCrash(TestVerdict verdict) {
            String crash = firstCrash;
            firstCrash = null;
            return crash == null || verdict.status().isFinding()
                    ? verdict
                    : new TestVerdict(
                            verdict.status(),
                            (verdict.detail()
                                            + "\nit ran in a new worker, after a crash in one that had run other tests: "
                                            + crash)
                                    .strip());
        }

        void blame(JobFailure failure) {
            TestVerdict verdict = new TestVerdict(
                    switch (failure.kind()) {
                        case FAILED -> Check.Status.FAIL;
                        case CRASHED -> Check.Status.CRASH;
                        case TIMEOUT -> Check.Status.TIMEOUT;
                    },
                    failure.detail());
            int count = listed == null ? 0 : listed.testNames().size();
            if (prepared && tests.size() < count) {
                addTest(verdict);
                if (tests.size() == count) {
                    finish();
                }
            } else {
                fileVerdict = verdict;
            }
        }

        void finish() {
            if (fileVerdict == null) {
                fileVerdict = tests.stream()
                        .max(Comparator.comparing(Check::status))
                        .map(worst -> new TestVerdict(
                                worst.status(),
                                worst.status() == Check.Status.PASS ? "" : worst.test() + ": " + worst.detail()))
                        .orElse(TestVerdict.PASS);
            }
        }

        List<Check> rows() {
            return Stream.concat(Stream.of(row("", withFirstCrash(requireNonNull(fileVerdict)), start)), tests.stream())
                    .toList();
        }

        Check row(String test, TestVerdict verdict, long since) {
            List<String> repeat = new ArrayList<>(List.of("check"));
            repeat.addAll(source.arguments());
            repeat.addAll(options.arguments());
            return new Check(
                    source.name(),
                    test,
                    verdict.status(),
                    verdict.detail(),
                    Text.secondsSince(since),
                    listed == null ? "" : listed.buildOptions(),
                    verdict.status().isFinding() ? run.commandFor(repeat) : "");
        }
    }
}
