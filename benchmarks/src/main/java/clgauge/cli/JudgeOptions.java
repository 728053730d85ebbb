package clgauge.cli;

import clgauge.analysis.compare.Criteria;
import clgauge.common.Text;
import clgauge.store.OutputFolder;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Holds the options that {@code compare} and {@code history} share. */
final class JudgeOptions {
    @Option(names = "--threshold", paramLabel = "PERCENT", description = "The least change that matters. Default: 3%%.")
    @Nullable
    String threshold;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The folder to write, new or empty. Default: results/<UTC time>-<command>.")
    @Nullable
    Path out;

    double threshold() {
        return threshold == null ? Criteria.USUAL.threshold() : Text.fraction(threshold);
    }

    Path claimFolder(String command, String marker) {
        return out != null
                ? OutputFolder.claim(out, marker)
                : OutputFolder.claimUnder(Path.of("results"), command, marker);
    }
}
