package clgauge.cli;

import clgauge.analysis.compare.Criteria;
import clgauge.common.Text;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Holds the option that says how large a change must be to count. */
final class ThresholdOption {
    @Option(names = "--threshold", paramLabel = "PERCENT", description = "The least change that matters. Default: 3%%.")
    @Nullable
    String percent;

    double fraction() {
        return percent == null ? Criteria.USUAL.threshold() : Text.fraction(percent);
    }
}
