package clgauge.store;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import clgauge.common.InputFile;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.model.RunSummary;
import clgauge.model.Series;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Holds what people have decided about a history in {@code history.rules}. */
public final class HistoryRules {
    public static final String FILE = "history.rules";

    private static final Pattern WORD = Pattern.compile("\\s*+(?:\"((?:[^\"]|\"\")*+)\"|(\\S++))");

    private record Rule(String word, Pattern pattern, String line) {
        /** Tells whether the rule names this run, or a folder that holds it. */
        boolean coversPath(String path) {
            return Stream.iterate(
                            path,
                            name -> !name.isEmpty(),
                            name -> name.substring(0, Math.max(0, name.lastIndexOf('/'))))
                    .anyMatch(name -> pattern.matcher(name).matches());
        }

        boolean covers(Series series) {
            int packageLength = series.benchmarkClass().lastIndexOf('.') + 1;
            return Stream.of(series.name(), series.label(), series.benchmark(), series.benchmarkClass())
                    .flatMap(name -> Stream.of(name, name.substring(packageLength)))
                    .anyMatch(name -> pattern.matcher(name).matches());
        }
    }

    private final List<Rule> accepted = new ArrayList<>();
    private final List<Rule> thresholds = new ArrayList<>();
    private final List<Rule> skipped = new ArrayList<>();
    private final List<Rule> retired = new ArrayList<>();

    public static HistoryRules read(Path history) {
        Path file = history.resolve(FILE);
        return parse(file.toString(), Files.exists(file) ? InputFile.text(file) : "");
    }

    public static HistoryRules parse(String file, String text) {
        HistoryRules rules = new HistoryRules();
        List<String> lines = text.lines().toList();
        for (int line = 0; line < lines.size(); line++) {
            List<String> words = WORD.matcher(lines.get(line).replace('\u00A0', ' '))
                    .results()
                    .takeWhile(word -> word.group(2) == null || !word.group(2).startsWith("#"))
                    .map(word -> word.group(2) != null
                            ? word.group(2)
                            : word.group(1).replace("\"\"", "\""))
                    .toList();
            try {
                if (!words.isEmpty()) {
                    rules.add(words);
                }
            } catch (UserError e) {
                throw new UserError(file + ", line " + (line + 1) + ": " + e.getMessage());
            }
        }
        return rules;
    }

    private void add(List<String> words) {
        String verb = words.size() < 2 ? "" : words.get(0).toLowerCase(Locale.ROOT);
        switch (verb) {
            case "accept" -> accepted.add(new Rule(words.get(1), glob(words, 2), String.join(" ", words)));
            case "threshold" ->
                thresholds.add(new Rule(
                        Double.toString(Text.fraction(words.get(1))), glob(words, 2), String.join(" ", words)));
            case "skip" -> skipped.add(new Rule("", glob(words, 1), String.join(" ", words)));
            case "retire" -> retired.add(new Rule("", glob(words, 1), String.join(" ", words)));
            default ->
                throw new UserError(
                        "expected 'accept RUN [SERIES]', 'skip RUN', 'threshold PERCENT [SERIES]' or 'retire DEVICE'");
        }
    }

    /**
     * Makes a pattern of the words from {@code first} on, where {@code *} stands for any text. With none, it matches
     * all.
     */
    private static Pattern glob(List<String> words, int first) {
        String glob = words.size() > first ? String.join(" ", words.subList(first, words.size())) : "*";
        return Pattern.compile(
                Stream.of(glob.split("\\*+", -1)).map(Pattern::quote).collect(joining(".*")), Pattern.DOTALL);
    }

    /** Returns the runs from which this series starts afresh. */
    public Set<String> acceptedRuns(Series series) {
        return accepted.stream()
                .filter(rule -> rule.covers(series))
                .map(Rule::word)
                .collect(toSet());
    }

    /** Returns the lines that name a run, a series or a device which this history lacks, and so are probably slips. */
    public List<String> idleLines(List<RunSummary> runs, List<String> paths, List<String> devices) {
        Set<String> names = runs.stream().map(RunSummary::name).collect(toSet());
        Set<Series> series = runs.stream()
                .flatMap(run -> run.observations().keySet().stream())
                .collect(toSet());
        return Stream.of(
                        skipped.stream().filter(rule -> paths.stream().noneMatch(rule::coversPath)),
                        retired.stream()
                                .filter(rule -> devices.stream()
                                        .noneMatch(rule.pattern().asMatchPredicate())),
                        accepted.stream().filter(rule -> !names.contains(rule.word())),
                        Stream.concat(accepted.stream(), thresholds.stream())
                                .filter(rule -> series.stream().noneMatch(rule::covers)))
                .flatMap(Function.identity())
                .map(Rule::line)
                .distinct()
                .toList();
    }

    /** The last line that covers the series wins. */
    public double threshold(Series series, double usual) {
        return thresholds.stream()
                .filter(rule -> rule.covers(series))
                .map(rule -> Double.valueOf(rule.word()))
                .reduce(usual, (earlier, later) -> later);
    }

    boolean skips(String run) {
        return skipped.stream().anyMatch(rule -> rule.coversPath(run));
    }

    boolean retires(String deviceIdentity) {
        return retired.stream()
                .anyMatch(rule -> rule.pattern().matcher(deviceIdentity).matches());
    }

    /** Returns a line for the file. Words are quoted only where they would be misread. */
    public static String line(String verb, String subject, String... rest) {
        return Stream.concat(
                        Stream.of(verb, quoted(subject, " ")), Stream.of(rest).map(word -> quoted(word, "  ")))
                .collect(joining(" "));
    }

    private static String quoted(String word, String breaker) {
        return word.contains(breaker) || word.matches("(?s).*[#\"\t].*")
                ? '"' + word.replace("\"", "\"\"") + '"'
                : word;
    }
}
