package clgauge.store;

import clgauge.common.Launcher;
import clgauge.common.Redaction;
import clgauge.common.Text;
import clgauge.model.Conditions;
import clgauge.model.Run;
import clgauge.opencl.DeviceInfo;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Manages the folder of a run that is under way. */
public final class RunFolder {
    private final Path path;
    private Run run;
    private final List<String> launcher;

    public RunFolder(Path path, Run run) {
        this(path, run, List.of());
    }

    /** {@code launcher} stands before {@code java} in the commands that repeat a failure. */
    public RunFolder(Path path, Run run, List<String> launcher) {
        this.launcher = launcher;
        this.path = path;
        this.run = RunFile.write(path, run);
    }

    /** Spells the present moment as {@code run.json} does. */
    public static String now() {
        return Instant.now().truncatedTo(ChronoUnit.MILLIS).toString();
    }

    public Path path() {
        return path;
    }

    public DeviceInfo device() {
        return run.device();
    }

    /** Returns the empty text for a setting that the run lacks. */
    public String setting(String name) {
        return run.settings().getOrDefault(name, "");
    }

    /** Records a setting that was not known when the run began. */
    public void note(String setting, String value) {
        run = RunFile.write(path, run.withSetting(setting, value));
    }

    /** Marks the records as complete, and adds the state of the host if that was watched. */
    public Run finish(@Nullable Conditions conditions) {
        return RunFile.write(path, run.finishedAt(now(), conditions));
    }

    /** Takes the folder away again, before anything has been measured into it. */
    public void discard() {
        path.resolve(Run.FILE).toFile().delete();
        path.toFile().delete();
    }

    /** Returns the command line that runs {@code arguments} on this run's device, with its time limit. */
    public String commandFor(List<String> arguments) {
        List<String> words = new ArrayList<>(launcher);
        words.addAll(Launcher.words(System.getProperty("java.class.path")));
        words.addAll(arguments);
        List<String> original = run.command();
        for (int i = 0; i < original.size(); i++) {
            if (original.get(i).startsWith("--timeout")) {
                words.addAll(original.subList(i, i + (original.get(i).contains("=") ? 1 : 2)));
            }
        }
        words.addAll(List.of("--device", device().position()));
        return Text.command(Redaction.command(words));
    }
}
