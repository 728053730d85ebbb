package clgauge.store.foreign;

import static java.util.stream.Collectors.joining;

import clgauge.common.InputFile;
import clgauge.common.Redaction;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.model.Declaration;
import clgauge.model.Figure;
import clgauge.model.Observation;
import clgauge.model.Run;
import clgauge.model.RunSummary;
import clgauge.model.Series;
import clgauge.model.Units;
import clgauge.store.format.Csv;
import clgauge.store.format.ForeignFile;
import clgauge.store.format.Json;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Reads the primary scores of JMH's JSON, CSV and SCSV files. */
public final class JmhFile {
    private static final List<String> MODES = List.of("thrpt", "avgt", "sample", "ss");
    private static final Pattern PARAMETER_COLUMN = Pattern.compile("(?i)Param: *(.+)");
    /** Such a file may be cut off or damaged further on, but it was meant to be results. */
    private static final Pattern OPENS_LIKE_RESULTS = Pattern.compile("\\s*+\\[\\s*+(?:[{\\]]|\\z)");

    private static final List<String> FACTS = List.of("jmhVersion", "jdkVersion", "vmName", "vmVersion", "jvmArgs");

    private final Path file;
    private final Predicate<Series> judgedByRate;
    private final Map<String, String> facts = new LinkedHashMap<>();
    private final Map<Series, Observation> observations = new LinkedHashMap<>();

    private JmhFile(Path file, Predicate<Series> judgedByRate) {
        this.file = file;
        this.judgedByRate = judgedByRate;
    }

    public static boolean hasItsEnding(Path file) {
        return String.valueOf(file.getFileName()).matches("(?i).*\\.(json|s?csv)");
    }

    /** {@code judgedByRate} is asked only about clgauge's own benchmarks. */
    public static RunSummary read(Path file, Predicate<Series> judgedByRate) {
        JmhFile reader = new JmhFile(file, judgedByRate);
        String text = InputFile.text(file);
        if (text.isBlank()) {
            throw new UserError(file + " is empty, as JMH leaves it until its run has ended");
        } else if (file.toString().endsWith(".json")
                || Pattern.compile("\\s*+[\\[{]").matcher(text).lookingAt()) {
            if (!OPENS_LIKE_RESULTS.matcher(text).lookingAt()) {
                throw new ForeignFile(file + " is not a JMH result file: it is not a list of results"
                        + (file.endsWith(Run.FILE) ? "; name the run's folder instead" : ""));
            }
            reader.readJson(Json.parse(file, text));
        } else {
            Csv.parse(file, text, "Benchmark", Map.of()).forEach(reader::readRow);
        }
        if (reader.observations.isEmpty()) {
            throw new ForeignFile(file + " holds no results");
        }
        return new RunSummary(file.toString(), null, reader.facts, reader.observations);
    }

    private static Series series(String benchmark, Map<String, String> params, String mode, long threads) {
        String name = benchmark.startsWith(Declaration.JMH_PACKAGE)
                ? benchmark.substring(Declaration.JMH_PACKAGE.length())
                : benchmark;
        return new Series(name, params, mode.strip().toLowerCase(Locale.ROOT), (int) threads);
    }

    /** Our own JMH files give the series that our run folders give. */
    private boolean isOurRate(String benchmark, Series series) {
        return benchmark.startsWith(Declaration.JMH_PACKAGE) && judgedByRate.test(series);
    }

    private void add(Series series, String givenUnit, Function<String, Observation> inUnit) {
        String unit = givenUnit.toLowerCase(Locale.ROOT);
        if (series.benchmark().isEmpty() || !MODES.contains(series.mode())) {
            throw new UserError(file + ": '" + series.benchmark() + "' in mode '" + series.mode()
                    + "' is not a JMH result; the modes are " + String.join(", ", MODES));
        } else if (!Units.isJmhScore(unit)
                || Units.lowerIsBetter(unit) == series.mode().equals("thrpt")) {
            throw new UserError(
                    file + ": " + series.name() + " has the unit '" + unit + "', which JMH does not give to that mode");
        } else if (observations.put(series, inUnit.apply(unit)) != null) {
            throw new UserError(file + ": " + series.name() + " appears twice; keep one run in a file");
        }
    }

    private void readRow(Csv.Row row) {
        // Profilers' figures and percentiles follow a colon.
        String[] name = row.text("Benchmark").split(":", 2);
        if (!row.columns().containsKey("Score") && row.columns().containsKey("metric")) {
            throw new UserError(file + " is a part of a clgauge run; name the run's folder instead");
        } else if (name.length == 1 || name[1].equals(Figure.THROUGHPUT)) {
            Map<String, String> params = new TreeMap<>();
            for (String column : row.columns().keySet()) {
                Matcher parameter = PARAMETER_COLUMN.matcher(column);
                if (parameter.matches() && !row.text(column).isEmpty()) {
                    params.put(parameter.group(1), row.text(column));
                }
            }
            Series series = series(name[0], params, row.text("Mode"), row.whole("Threads"));
            if (name.length == 1) {
                add(series, row.text("Unit"), unit -> PooledScore.read(row, unit));
            } else if (isOurRate(name[0], series)) {
                observations.put(series, PooledScore.read(row, row.text("Unit")));
            }
        }
    }

    private void readJson(JsonNode results) {
        if (!results.isEmpty()
                && results.valueStream().noneMatch(result -> result.has("benchmark") || result.has("primaryMetric"))) {
            throw new ForeignFile(file + " is not a JMH result file: no entry has a 'benchmark'");
        }
        for (JsonNode result : results) {
            Map<String, String> params = new TreeMap<>();
            result.path("params").properties().stream()
                    .filter(param -> !param.getValue().asString("").isEmpty())
                    .forEach(
                            param -> params.put(param.getKey(), param.getValue().asString("")));
            JsonNode primary = field(result, "primaryMetric");
            double score = number(field(primary, "score"));
            String benchmark = field(result, "benchmark").asString("");
            Series series = series(
                    benchmark, params, field(result, "mode").asString(""), (long) number(field(result, "threads")));
            add(
                    series,
                    field(primary, "scoreUnit").asString(""),
                    unit -> Observation.ofForks(score, unit, forkMeans(primary, score)));
            JsonNode rate = result.path("secondaryMetrics").path(Figure.THROUGHPUT);
            if (!rate.isMissingNode() && isOurRate(benchmark, series)) {
                double[] forks = forkMeans(rate, number(field(rate, "score")));
                observations.put(
                        series,
                        Observation.ofForks(
                                Observation.rateAtMeanTime(forks),
                                field(rate, "scoreUnit").asString(""),
                                forks));
            }
        }
        for (String fact : FACTS) {
            JsonNode value = results.path(0).path(fact);
            if (!value.isMissingNode()) {
                facts.put(
                        fact,
                        value.isArray()
                                ? value.valueStream()
                                        .map(option -> option.asString(""))
                                        .map(Redaction::jvmOption)
                                        .collect(joining(" "))
                                : value.asString(""));
            }
        }
    }

    private double[] forkMeans(JsonNode primary, double score) {
        if (!primary.path("rawData").isEmpty()) {
            return primary.path("rawData")
                    .valueStream()
                    .mapToDouble(fork -> fork.valueStream()
                            .mapToDouble(this::number)
                            .average()
                            .orElse(Double.NaN))
                    .toArray();
        } else if (!primary.path("rawDataHistogram").isEmpty()) {
            return primary.path("rawDataHistogram")
                    .valueStream()
                    .mapToDouble(this::histogramMean)
                    .toArray();
        }
        return new double[] {score};
    }

    private double histogramMean(JsonNode fork) {
        double sum = 0;
        double count = 0;
        for (JsonNode iteration : fork) {
            for (JsonNode bucket : iteration) {
                sum += number(bucket.path(0)) * number(bucket.path(1));
                count += number(bucket.path(1));
            }
        }
        return sum / count;
    }

    private JsonNode field(JsonNode owner, String name) {
        if (!owner.hasNonNull(name)) {
            throw new UserError(file + " is not a JMH result file: a result has no '" + name + "'");
        }
        return owner.path(name);
    }

    private double number(JsonNode node) {
        if (node.isNumber()) {
            return node.numberValue().doubleValue();
        } else if (List.of("NaN", "+INF", "-INF").contains(node.asString(""))) {
            return Double.NaN;
        }
        throw new UserError(file + ": expected a number, found '" + Text.firstLine(node.asString("")) + "'");
    }
}
