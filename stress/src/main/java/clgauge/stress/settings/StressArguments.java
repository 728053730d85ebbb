package clgauge.stress.settings;

import static java.util.Objects.requireNonNullElse;

import clgauge.common.Durations;
import clgauge.common.Text;
import clgauge.common.UserError;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Collects the words and options of a stress command, in any order, and checks them. */
public final class StressArguments {

    private static final int MOST_REPETITIONS = 10_000;

    private final Set<StressTest> tests = new LinkedHashSet<>();
    private final Map<String, String> given = new HashMap<>();

    private StressSettings.@Nullable Mode mode;
    private int repetitions = 1;
    private double targetPercent = 100;
    private double requiredPercent;
    private boolean fills = true;
    private boolean executes = true;
    private StressSettings.Fill fill = StressSettings.Fill.DEVICE;
    private Duration burnIn = Duration.ZERO;
    private boolean randomize;
    private boolean stopOnError;
    private @Nullable Long seed;

    /** Takes one of the Khronos test's words. */
    public void word(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        Optional<StressTest> test = Text.constant(StressTest.class, word);
        if (test.isPresent()) {
            tests.add(test.get());
        } else if (Text.constant(StressSettings.Mode.class, word).isPresent()) {
            mode = Text.constant(StressSettings.Mode.class, once("mode", lower)).orElseThrow();
        } else if (Durations.isOne(word)) {
            throw new UserError("'" + word + "' is a length of time; for a burn-in write --duration " + word);
        } else if (word.endsWith("%")) {
            target(word);
        } else if (word.matches("[+-]?[\\d.]+")) {
            repetitions = word.matches("\\d{1,5}") ? Integer.parseInt(once("number of repetitions", word)) : 0;
            if (repetitions < 1 || repetitions > MOST_REPETITIONS) {
                throw new UserError("'" + word + "' is not a number of repetitions; give a whole number from 1 to "
                        + MOST_REPETITIONS);
            }
        } else {
            switch (lower) {
                case "all" -> tests.addAll(List.of(StressTest.values()));
                case "randomize" -> randomize = true;
                case "do_not_force_fill" -> fills = false;
                case "do_not_execute" -> executes = false;
                default ->
                    throw new UserError("unknown "
                            + (word.startsWith("-")
                                    ? "option '" + word + "'; stress --help lists them"
                                    : "test '" + word + "'; the tests are " + Text.words(StressTest.class)));
            }
        }
    }

    /** The percent sign may be left out. */
    public void target(String text) {
        targetPercent = percent(text);
        once("target", text.replace("%", "") + "%");
    }

    private String once(String what, String word) {
        String earlier = given.putIfAbsent(what, word);
        if (earlier != null && !earlier.equals(word)) {
            throw new UserError("both '" + earlier + "' and '" + word + "' set the " + what + "; give one");
        }
        return word;
    }

    private static double percent(String text) {
        double percent = text.matches("\\d{1,3}(\\.\\d{1,6})?%?") ? Double.parseDouble(text.replace("%", "")) : 0;
        if (percent <= 0 || percent > 100) {
            throw new UserError("'" + text + "' is out of range; give a percentage above 0% and at most 100%");
        }
        return percent;
    }

    public void require(String percent) {
        requiredPercent = percent(percent);
    }

    public void fillFrom(StressSettings.Fill source) {
        fill = source;
    }

    public void stopOnError(boolean stop) {
        stopOnError = stop;
    }

    public void useSeed(long chosen) {
        seed = chosen;
    }

    public void burnInFor(String text) {
        burnIn = Durations.parse(text);
    }

    /** Call once every word and option is in. */
    public StressSettings settings() {
        if (!(fills && executes) && !burnIn.isZero()) {
            throw new UserError(
                    "--duration repeats the fill and the check, so it cannot go with do_not_force_fill or do_not_execute");
        } else if (!fills && fill == StressSettings.Fill.HOST) {
            throw new UserError("--fill host and do_not_force_fill contradict each other; give one");
        }
        // A burn-in is a test of the whole device's memory, which one object cannot cover.
        boolean burns = !burnIn.isZero();
        return new StressSettings(
                !tests.isEmpty()
                        ? List.copyOf(tests)
                        : burns ? List.of(StressTest.BUFFER) : List.of(StressTest.values()),
                requireNonNullElse(mode, burns ? StressSettings.Mode.MULTIPLE : StressSettings.Mode.SINGLE),
                repetitions,
                targetPercent,
                requiredPercent,
                fills,
                executes,
                fill,
                burnIn,
                seed != null ? seed : randomize ? ThreadLocalRandom.current().nextLong(1, 1L << 48) : 0,
                stopOnError);
    }
}
