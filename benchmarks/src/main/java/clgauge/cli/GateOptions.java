package clgauge.cli;

import clgauge.analysis.compare.Comparison;
import clgauge.analysis.compare.Criteria;
import clgauge.common.ExitStatus;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.report.compare.CompareReport;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Holds the options that turn a comparison into an exit status. */
final class GateOptions {

    @Option(
            names = "--gate",
            description =
                    "Status 1 if a case is worse, newly failing or no longer measured; 2 if a case does not rule out a slowdown of the tolerance.")
    boolean gate;

    @Option(
            names = "--tolerance",
            paramLabel = "PERCENT",
            description = "The slowdown that each case must rule out to pass the gate. Default: 25%%.")
    @Nullable
    String tolerance;

    Criteria criteria(double threshold) {
        Criteria criteria =
                new Criteria(threshold, tolerance == null ? Criteria.USUAL.tolerance() : Text.fraction(tolerance));
        if (criteria.tolerance() == 0) {
            throw new UserError("--tolerance must be above 0%, or no interval could pass");
        }
        return criteria;
    }

    ExitStatus judge(CompareReport report) {
        return judge(report.comparisons().stream().map(Comparison::gate).toList(), report::gateAdvice);
    }

    /** {@code advice} says how to settle the gate, or is empty if no longer run would. */
    ExitStatus judge(List<Comparison.Gate> outcomes, Supplier<String> advice) {
        if (gate && outcomes.contains(Comparison.Gate.FAILS)) {
            System.err.println("The gate fails: a case is worse, newly failing or no longer measured.");
            return ExitStatus.FINDING;
        } else if (gate && outcomes.contains(Comparison.Gate.UNSETTLED)) {
            String remedy = advice.get();
            throw new UserError("too little evidence for the gate"
                    + (remedy.isEmpty()
                            ? ": the baseline was cut short, or the runs have no figure in common"
                            : ".\n" + remedy.strip()));
        }
        return ExitStatus.OK;
    }
}
