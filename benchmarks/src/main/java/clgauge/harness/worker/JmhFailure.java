package clgauge.harness.worker;

import clgauge.common.Text;
import clgauge.process.Blame;
import clgauge.process.Child;
import clgauge.process.JobFailure;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.openjdk.jmh.runner.RunnerException;

/** Tells why JMH gave up on a trial. JMH says how a fork ended only in words, which {@code JmhContractTest} pins. */
final class JmhFailure {

    static final String FORK_EXITED = "VM prematurely exited";
    private static final Pattern FORK_DIED = Pattern.compile("Forked VM failed with exit code (-?\\d+)");

    private JmhFailure() {}

    static Outcome skipOrFailure(RunnerException problem) throws JobFailure {
        Throwable cause = problem;
        while (cause.getCause() != null && cause.getSuppressed().length == 0) {
            cause = cause.getCause();
        }
        cause = cause.getSuppressed().length > 0 ? cause.getSuppressed()[0] : cause;
        if (cause instanceof Skip) {
            return new Outcome.Skipped(Text.message(cause));
        }
        Matcher died = FORK_DIED.matcher(Text.message(cause));
        if (died.matches() || Text.message(cause).contains(FORK_EXITED) || cause instanceof RunnerException) {
            throw new JobFailure(
                    JobFailure.Kind.CRASHED,
                    died.matches()
                            ? Child.died(Integer.parseInt(died.group(1)))
                            : "the process ended before it had a result");
        }
        Optional<JobFailure> failure = Blame.onDevice(cause);
        if (failure.isEmpty()) {
            throw Blame.elsewhere(cause);
        }
        throw failure.get();
    }
}
