package clgauge.harness;

import static java.util.Objects.requireNonNullElse;

import clgauge.common.Durations;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.harness.declare.Suite;
import clgauge.model.Run;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.options.Options;

/** Says how a run gets its samples, and when it has enough. */
public sealed interface Sampling {
    /** This equals the least change that a comparison calls better or worse by default. */
    double USUAL_PRECISION = 0.03;

    /**
     * Takes each sample of each case in a JMH fork of its own. A {@code count} of 0 is JMH's way to ask for no fork.
     */
    record Forks(int count) implements Sampling {
        @Override
        public Map<String, String> settings() {
            return Map.of(Run.METHOD_SETTING, Run.FORKS_METHOD);
        }
    }

    /**
     * Uses fresh processes that each take one sample of many cases.
     *
     * @param precision is the half-width of an interval that is narrow enough, as a fraction
     * @param leastSamples is what each case gets before any other gets more
     */
    record Rounds(double precision, Duration budget, int leastSamples) implements Sampling {
        @Override
        public Map<String, String> settings() {
            return Map.of(
                    Run.METHOD_SETTING,
                    "rounds",
                    Run.PRECISION_SETTING,
                    Text.significant(100 * precision, 4) + "%",
                    "budget",
                    Durations.text(budget));
        }
    }

    /** Returns what {@code run.json} keeps of it. */
    Map<String, String> settings();

    /** Lets two sides take turns until each case is decided, which {@link PairLoop} does. */
    record Pairs(Duration budget) implements Sampling {
        @Override
        public Map<String, String> settings() {
            return Map.of(Run.METHOD_SETTING, Run.PAIRS_METHOD, "budget", Durations.text(budget));
        }
    }

    static Sampling choose(Options jmh, Suite suite, @Nullable Double precision, @Nullable Duration budget) {
        boolean needsForks = needsForks(jmh);
        if (needsForks && (precision != null || budget != null)) {
            throw new UserError(
                    "--precision and --budget cannot go with -f, -wf, -t, -prof, -jvm or -jvmArgs, which run a"
                            + " fixed number of forks; set that number with -f");
        }
        return needsForks
                ? new Forks(jmh.getForkCount().orElse(suite.forks))
                : new Rounds(
                        requireNonNullElse(precision, USUAL_PRECISION),
                        requireNonNullElse(budget, suite.budget),
                        budget == null ? suite.leastRounds : 1);
    }

    /** Returns whether one of these options can only be met by a fork for each sample. */
    static boolean needsForks(Options jmh) {
        return Stream.of(
                                jmh.getForkCount(),
                                jmh.getWarmupForkCount(),
                                jmh.getJvm(),
                                jmh.getJvmArgs(),
                                jmh.getJvmArgsPrepend(),
                                jmh.getJvmArgsAppend())
                        .anyMatch(option -> option.hasValue())
                || !jmh.getProfilers().isEmpty()
                || jmh.getThreads().orElse(1) != 1;
    }
}
