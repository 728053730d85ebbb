package clgauge.report.history;

import static java.util.stream.Collectors.joining;

import clgauge.common.Text;
import clgauge.model.Run;
import clgauge.model.RunKind;
import clgauge.report.html.Html;
import clgauge.report.page.Page;
import clgauge.report.page.Table;
import clgauge.store.HistoryFolder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Lists one device's runs night by night, with a link to each report. */
final class Nights {
    private static final List<RunKind> KINDS = List.of(RunKind.values());

    /** These are in order, oldest first. */
    private final List<List<HistoryFolder.Stored>> nights = new ArrayList<>();

    private final PastVerdicts verdicts;

    /** A night ends where a kind of run comes again, or benchmarks come. */
    Nights(List<HistoryFolder.Stored> oldestFirst, PastVerdicts verdicts) {
        this.verdicts = verdicts;
        for (HistoryFolder.Stored run : oldestFirst) {
            RunKind kind = run.info().kind();
            if (nights.isEmpty()
                    || (!run.info().recheck()
                            && (kind == RunKind.BENCHMARKS
                                    || tonight().stream()
                                            .anyMatch(earlier -> earlier.info().kind() == kind)))) {
                nights.add(new ArrayList<>());
            }
            tonight().add(run);
        }
    }

    List<HistoryFolder.Stored> tonight() {
        return nights.getLast();
    }

    int count() {
        return nights.size();
    }

    /** Shows the newest nights first. {@code toRoot} leads from the page to the history's folder. */
    Table table(int most, String toRoot) {
        Table table = new Table(Stream.of(
                        Stream.of("night", "driver"),
                        KINDS.stream().map(Text::word),
                        Stream.of("measured again", "verdict", "labels"))
                .flatMap(Function.identity())
                .toList());
        for (int index = nights.size() - 1; index >= Math.max(0, nights.size() - most); index--) {
            List<HistoryFolder.Stored> night = nights.get(index);
            Run first = night.getFirst().info();
            List<String> cells =
                    new ArrayList<>(List.of(Page.minute(first), first.device().driverVersion()));
            Map<Integer, String> links = new HashMap<>();
            Stream.concat(
                            KINDS.stream().<Predicate<Run>>map(kind -> run -> run.kind() == kind && !run.recheck()),
                            Stream.of(Run::recheck))
                    .forEach(column -> {
                        Optional<HistoryFolder.Stored> run = night.stream()
                                .filter(each -> column.test(each.info()))
                                .max(Comparator.comparing(HistoryFolder.Stored::failed));
                        // A run that was cut short has written no report.
                        run.filter(each -> each.info().finished() != null)
                                .ifPresent(each -> links.put(cells.size(), toRoot + each.name() + "/" + Html.FILE));
                        cells.add(run.map(each -> each.info().finished() == null
                                        ? "cut short"
                                        : each.failed() ? "failed" : each.disturbed() ? "disturbed" : "ok")
                                .orElse(""));
                    });
            Optional<PastVerdicts.Verdict> verdict = verdictOf(index);
            verdict.ifPresent(found -> links.put(cells.size(), toRoot + found.folder() + "/" + Html.FILE));
            cells.add(verdict.map(PastVerdicts.Verdict::summary).orElse(""));
            cells.add(first.labels().entrySet().stream()
                    .map(label -> label.getKey() + "=" + label.getValue())
                    .collect(joining(" ")));
            table.add(
                    verdict.filter(PastVerdicts.Verdict::isRed).isPresent()
                                    || night.stream().anyMatch(HistoryFolder.Stored::failed)
                            ? Table.Tone.BAD
                            : Table.Tone.PLAIN,
                    cells,
                    links);
        }
        return table;
    }

    /** Folders are named by their time, so a night's verdict is the first that sorts between its runs and the next night's. */
    private Optional<PastVerdicts.Verdict> verdictOf(int index) {
        HistoryFolder.Stored first = nights.get(index).getFirst();
        return verdicts.after(first.name(), first.info().deviceIdentity())
                .filter(verdict -> index == nights.size() - 1
                        || verdict.folder()
                                        .compareTo(
                                                nights.get(index + 1).getFirst().name())
                                < 0);
    }
}
