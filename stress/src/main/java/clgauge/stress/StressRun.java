package clgauge.stress;

import clgauge.common.Text;
import clgauge.console.Progress;
import clgauge.devices.DriverCache;
import clgauge.devices.sensors.Sensors;
import clgauge.process.Child;
import clgauge.store.RunFolder;
import clgauge.stress.records.StressOutcome;
import clgauge.stress.records.StressRecords;
import clgauge.stress.records.StressResult;
import clgauge.stress.settings.StressSettings;
import clgauge.stress.settings.StressTest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs the stress tests on one device, and saves the records as they arrive. */
public final class StressRun {
    /** While an attempt goes on, the files are written again no more often than this. */
    private static final Duration SAVE_PAUSE = Duration.ofSeconds(2);

    final RunFolder folder;
    final StressSettings settings;
    final Supervisor supervisor;
    final Sensors sensors;
    final StartingLine line;
    final Progress progress;

    /** This starts each line of progress, and names the device when several run at once. */
    final String prefix;

    final StressOutcome outcome = new StressOutcome(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());

    /** Once this is set, it says why no further test is run. */
    @Nullable
    String whyEnded;

    private long lastSave;

    public StressRun(
            RunFolder folder,
            StressSettings settings,
            Child worker,
            @Nullable Duration timeout,
            StartingLine line,
            boolean amongOthers) {
        this.folder = folder;
        this.settings = settings;
        this.line = line;
        this.supervisor = new Supervisor(worker, folder.device(), settings, timeout);
        this.sensors = new Sensors(folder.device());
        this.progress = new Progress(settings.tests().size() * settings.repetitions());
        this.prefix = amongOthers ? folder.device().position() + " " : "";
    }

    /** A CPU driver's memory comes from malloc. In huge pages it is faulted in several times sooner. */
    public static Child newWorker() {
        Map<String, String> environment = new HashMap<>(DriverCache.WARM.environment());
        // The user's own tunables come later, and so win.
        environment.put(
                "GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:" + System.getenv().getOrDefault("GLIBC_TUNABLES", ""));
        return new Child(environment, List.of());
    }

    /** Runs {@code tests}, which are some or all of those in the settings. */
    public StressOutcome execute(List<StressTest> tests) {
        progress.drop((settings.tests().size() - tests.size()) * settings.repetitions());
        save();
        try (progress) {
            for (StressTest test : tests) {
                for (int repetition = 1; repetition <= settings.repetitions(); repetition++) {
                    progress.begin(prefix + Text.word(test) + " " + Text.word(settings.mode())
                            + (settings.repetitions() > 1 ? ", repetition " + repetition : ""));
                    StressResult result = new Repetition(this, test, repetition).run();
                    outcome.results().add(result);
                    if (settings.stopOnError() && result.finding() && whyEnded == null) {
                        whyEnded = "an earlier test had a finding, and --stop-on-error was given";
                    }
                    save();
                }
            }
        }
        return outcome;
    }

    void save() {
        StressRecords.write(folder.path(), outcome);
        lastSave = System.nanoTime();
    }

    void saveIfDue() {
        if (System.nanoTime() - lastSave > SAVE_PAUSE.toNanos()) {
            save();
        }
    }
}
