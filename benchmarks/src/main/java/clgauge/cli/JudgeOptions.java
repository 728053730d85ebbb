package clgauge.cli;

import clgauge.store.OutputFolder;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Holds the options that {@code compare} and {@code history} share. */
final class JudgeOptions {

    @Mixin
    ThresholdOption threshold = new ThresholdOption();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The folder to write, new or empty. Default: results/<UTC time>-<command>.")
    @Nullable
    Path out;

    double threshold() {
        return threshold.fraction();
    }

    Path claimFolder(String command, String marker) {
        return out != null
                ? OutputFolder.claim(out, marker)
                : OutputFolder.claimUnder(Path.of("results"), command, marker);
    }
}
