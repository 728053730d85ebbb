package clgauge.stress;

import clgauge.common.Durations;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.results.Series;
import clgauge.results.StressResult;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** What the user asked of a stress run. */
public final class StressSettings implements Serializable {
    public enum Mode {
        /** One object, as large as possible. */
        SINGLE,
        /** As many as reach the target. */
        MULTIPLE
    }

    public enum Fill {
        DEVICE,
        HOST
    }

    private static final int MOST_REPETITIONS = 10_000;

    private final Set<StressTest> tests = new LinkedHashSet<>();
    private final Map<String, String> given = new HashMap<>();

    Mode mode = Mode.SINGLE;
    int repetitions = 1;
    double targetPercent = 100;
    double requiredPercent;
    boolean fills = true;
    boolean executes = true;
    Fill fill = Fill.DEVICE;
    Duration burnIn = Duration.ZERO;
    private boolean randomize;
    private @Nullable Long seed;

    /** Takes one of the Khronos test's words. */
    public void word(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        Optional<StressTest> test = Text.constant(StressTest.class, word);
        if (test.isPresent()) {
            tests.add(test.get());
        } else if (Text.constant(Mode.class, word).isPresent()) {
            mode = Text.constant(Mode.class, once("mode", lower)).orElseThrow();
        } else if (word.endsWith("%")) {
            targetPercent = percent(once("target", word));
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

    public void fillFrom(Fill source) {
        fill = source;
    }

    public void useSeed(long chosen) {
        seed = chosen;
    }

    public void burnInFor(String text) {
        burnIn = Durations.parse(text);
    }

    /** Call once every word and option is in. */
    public void requireConsistent() {
        if (!verifies() && !burnIn.isZero()) {
            throw new UserError(
                    "--duration repeats the fill and the check, so it cannot go with do_not_force_fill or do_not_execute");
        } else if (!fills && fill == Fill.HOST) {
            throw new UserError("--fill host and do_not_force_fill contradict each other; give one");
        }
    }

    public Series series(StressTest test) {
        return StressResult.series(Text.word(test), Text.word(mode), Text.significant(targetPercent, 9) + "%");
    }

    public List<StressTest> tests() {
        return tests.isEmpty() ? List.of(StressTest.values()) : List.copyOf(tests);
    }

    boolean verifies() {
        return fills && executes;
    }

    long seed() {
        if (seed == null) {
            seed = randomize ? ThreadLocalRandom.current().nextLong(1, 1L << 48) : 0;
        }
        return seed;
    }

    /** For {@code run.json}. */
    public Map<String, String> describe() {
        return new TreeMap<>(Map.of(
                "mode",
                Text.word(mode),
                "target",
                Text.significant(targetPercent, 9) + "%",
                "fill",
                Text.word(fill),
                "seed",
                Long.toString(seed())));
    }

    /** The arguments that run one test again in the same way. */
    List<String> repeating(StressTest test) {
        List<String> words = new ArrayList<>(List.of("stress", Text.word(mode), Text.word(test), "--seed=" + seed()));
        Map<String, Boolean> optional = new LinkedHashMap<>();
        optional.put(Text.significant(targetPercent, 9) + "%", targetPercent < 100);
        optional.put("--require=" + Text.significant(requiredPercent, 9) + "%", requiredPercent > 0);
        optional.put("--fill=host", fill == Fill.HOST);
        optional.put("--duration=" + Durations.text(burnIn), !burnIn.isZero());
        optional.put("do_not_force_fill", !fills);
        optional.put("do_not_execute", !executes);
        optional.keySet().stream().filter(optional::get).forEach(words::add);
        return words;
    }
}
