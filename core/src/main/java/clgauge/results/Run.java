package clgauge.results;

import clgauge.common.AtomicFile;
import clgauge.common.Redaction;
import clgauge.common.Text;
import clgauge.model.Conditions;
import clgauge.opencl.DeviceInfo;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run that is under way, and its folder. */
public final class Run {
    private final Path folder;
    private final RunInfo info;

    public Run(Path folder, RunInfo info) {
        this.folder = folder;
        this.info = info;
        AtomicFile.write(folder.resolve(RunInfo.FILE), Json.text(info));
    }

    public Path folder() {
        return folder;
    }

    public DeviceInfo device() {
        return info.device();
    }

    /** Marks the records as complete. */
    public RunInfo finish() {
        return finish(null);
    }

    /** Marks the records as complete, and adds the state of the host while they were made. */
    public RunInfo finish(@Nullable Conditions conditions) {
        RunInfo finished = info.finishedNow(conditions);
        AtomicFile.write(folder.resolve(RunInfo.FILE), Json.text(finished));
        return finished;
    }

    /** Takes the folder away again, before anything has been measured into it. */
    public void discard() {
        folder.resolve(RunInfo.FILE).toFile().delete();
        folder.toFile().delete();
    }

    /** The command line that runs {@code arguments} on this run's device, with its time limit. */
    public String commandFor(List<String> arguments) {
        List<String> words = new ArrayList<>(List.of("java", "-jar", System.getProperty("java.class.path")));
        words.addAll(arguments);
        List<String> original = info.command();
        for (int i = 0; i < original.size(); i++) {
            if (original.get(i).startsWith("--timeout")) {
                words.addAll(original.subList(i, i + (original.get(i).contains("=") ? 1 : 2)));
            }
        }
        words.addAll(List.of("--device", device().position()));
        return Text.command(Redaction.command(words));
    }
}
