package clgauge.report.check;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import clgauge.common.Text;
import clgauge.model.Check;
import clgauge.model.Run;
import clgauge.report.export.JUnitXml;
import clgauge.report.page.Page;
import clgauge.report.page.RunReport;
import clgauge.report.page.Table;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reports a run of correctness tests, with the failures first. */
public record CheckReport(Run run, List<Check> checks) implements RunReport {
    private Stream<Check> files() {
        return checks.stream().filter(Check::isFile);
    }

    /** Returns the tests, and the files that have no test to stand for them. */
    private Stream<Check> leaves() {
        Map<String, Check.Status> worstTest = checks.stream()
                .filter(check -> !check.isFile())
                .collect(toMap(Check::file, Check::status, (one, other) -> Collections.max(List.of(one, other))));
        return checks.stream().filter(check -> !check.isFile() || worstTest.get(check.file()) != check.status());
    }

    private static String tally(Stream<Check> some) {
        return some
                .collect(groupingBy(
                        Check::status, () -> new TreeMap<Check.Status, Long>(Comparator.reverseOrder()), counting()))
                .entrySet()
                .stream()
                .map(count -> String.format(Locale.ROOT, "%,d %s", count.getValue(), Text.word(count.getKey())))
                .collect(joining(", "));
    }

    private String testTally() {
        String tally = tally(checks.stream().filter(check -> !check.isFile()));
        return tally.isEmpty() ? "none" : tally;
    }

    private static Table.Tone tone(Check.Status status) {
        return status.isFinding() ? Table.Tone.BAD : status == Check.Status.SKIP ? Table.Tone.WARN : Table.Tone.PLAIN;
    }

    private static String explanation(Check check) {
        return check.detail() + (check.repeat().isEmpty() ? "" : "\nRepeat it: " + check.repeat());
    }

    private static Table table(Stream<Check> some) {
        Table table = new Table("file", "test", "status", "detail");
        some.forEach(check -> table.add(
                tone(check.status()), check.file(), check.test(), Text.word(check.status()), explanation(check)));
        return table;
    }

    /** Formats one file's rows, as they are printed while the run goes on. */
    public static String lines(List<Check> rows) {
        Check file = rows.getFirst();
        StringBuilder text = new StringBuilder(String.format("%-8s%s", Text.word(file.status()), file.file()));
        text.append(file.buildOptions().isEmpty() ? "\n" : "  (build options: " + file.buildOptions() + ")\n");
        text.append(rows.size() == 1 ? file.detail().indent(8) : "");
        for (Check test : rows.subList(1, rows.size())) {
            text.append(String.format("  %-8s%s\n", Text.word(test.status()), test.test()))
                    .append(test.detail().indent(10));
        }
        return Text.printable(text.toString());
    }

    @Override
    public String text() {
        Table findings = table(leaves().filter(check -> check.status().isFinding()));
        return (findings.isEmpty() ? "" : findings.text() + "\n") + "Files: " + tally(files()) + "\nTests: "
                + testTally() + "\n";
    }

    @Override
    public Page page() {
        long failing = files().filter(check -> check.status().isFinding()).count();
        return Page.ofRun(
                run,
                List.of(
                        new Page.Tile(
                                "Verdict",
                                failing == 0 ? "nothing failed" : Text.count(failing, "file") + " failed",
                                "",
                                failing == 0 ? Table.Tone.GOOD : Table.Tone.BAD),
                        new Page.Tile("Files", Text.count(files().count(), "file"), tally(files()), Table.Tone.PLAIN),
                        new Page.Tile(
                                "Tests",
                                Text.count(checks.size() - files().count(), "test"),
                                testTally(),
                                Table.Tone.PLAIN)),
                List.of(
                        new Page.Section(
                                "Failures",
                                "",
                                table(leaves().filter(check -> check.status().isFinding()))),
                        new Page.Section(
                                "Skipped", "", table(leaves().filter(check -> check.status() == Check.Status.SKIP))),
                        new Page.Section(
                                        "Passed",
                                        "",
                                        table(leaves().filter(check -> check.status() == Check.Status.PASS)))
                                .fold()));
    }

    @Override
    public List<JUnitXml.Entry> tests() {
        return leaves().map(check -> new JUnitXml.Entry(
                        check.file(),
                        check.isFile() ? "the file" : check.test(),
                        check.status().isFinding()
                                ? JUnitXml.Outcome.FAILED
                                : check.status() == Check.Status.SKIP
                                        ? JUnitXml.Outcome.SKIPPED
                                        : JUnitXml.Outcome.PASSED,
                        explanation(check),
                        check.seconds()))
                .toList();
    }
}
