package clgauge.cli;

import clgauge.common.Text;
import clgauge.common.UserError;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Holds the option that says how narrow an interval is narrow enough. */
final class PrecisionOption {
    @Option(
            names = "--precision",
            paramLabel = "PERCENT",
            description = "Sample until each 95%% interval is this narrow. Default: 3%%.")
    @Nullable
    String percent;

    @Nullable
    Double fraction() {
        if (percent != null && Text.fraction(percent) == 0) {
            throw new UserError("--precision must be above 0%");
        }
        return percent == null ? null : Text.fraction(percent);
    }
}
