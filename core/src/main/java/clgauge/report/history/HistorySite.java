package clgauge.report.history;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import clgauge.analysis.history.SeriesVerdict;
import clgauge.common.Text;
import clgauge.model.Declaration;
import clgauge.model.Role;
import clgauge.model.Run;
import clgauge.model.Series;
import clgauge.report.chart.Chart;
import clgauge.report.html.Html;
import clgauge.report.page.Page;
import clgauge.report.page.Table;
import clgauge.store.Declarations;
import clgauge.store.HistoryFolder;
import clgauge.store.OutputFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a history's folder into a static site: an index over its devices, and a page for each. All links are relative. */
final class HistorySite {
    private static final String PAGES = "devices/";
    /** With more devices than this, the index leaves trends and nights to their own pages. */
    private static final int MOST_DEVICES_IN_DETAIL = 6;

    private static final int TRENDS_IN_INDEX = 2;
    private static final int NIGHTS_IN_INDEX = 7;

    /** {@code verdicts} are the device's own, the most urgent first. */
    private record Device(Nights nights, List<SeriesVerdict> verdicts) {
        Run newest() {
            return nights.tonight().getLast().info();
        }

        String title() {
            return newest().device().name() + " at " + newest().host().machine() + " "
                    + newest().device().position();
        }

        String page() {
            return PAGES + OutputFolder.nameOfDevice(newest()) + ".html";
        }
    }

    private final Path root;
    private final HistoryFolder history;
    private final List<Device> devices;

    HistorySite(Path root, HistoryFolder history, List<SeriesVerdict> verdicts) {
        this.root = root;
        this.history = history;
        PastVerdicts earlier = new PastVerdicts(root);
        Map<String, List<SeriesVerdict>> byDevice =
                verdicts.stream().collect(groupingBy(verdict -> verdict.latest().deviceIdentity()));
        devices = history.folders().get().stream()
                .collect(groupingBy(run -> run.info().deviceIdentity(), TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(runs -> new Device(
                        new Nights(runs.getValue(), earlier), byDevice.getOrDefault(runs.getKey(), List.of())))
                .sorted(Comparator.comparing(device -> tone(device) != Table.Tone.BAD))
                .toList();
    }

    /** Returns the index, which is written last, so that it never leads to a page that is not there. */
    Path write(List<Page.Tile> tiles, Path verdictFolder) {
        devices.parallelStream().forEach(device -> Html.writeAlone(page(device), root.resolve(device.page())));
        Table verdict = new Table("report");
        verdict.add(
                Table.Tone.PLAIN,
                List.of("What changed, since when, and how to accept it"),
                Map.of(
                        0,
                        HistoryFolder.name(
                                root.toAbsolutePath().normalize(),
                                verdictFolder.toAbsolutePath().normalize().resolve(Html.FILE))));
        List<Page.Section> sections = new ArrayList<>(List.of(
                new Page.Section("Last verdict", "The boxes above sum it up.", verdict),
                new Page.Section("Devices", "Each device's page has more trends, and every night.", overview())));
        if (devices.size() <= MOST_DEVICES_IN_DETAIL) {
            devices.forEach(device -> sections.add(new Page.Section(
                    device.title(),
                    "",
                    trends(device, TRENDS_IN_INDEX),
                    device.nights().table(NIGHTS_IN_INDEX, ""))));
        }
        Path index = root.resolve("index.html");
        Html.writeAlone(new Page("Nightly runs", Text.count(devices.size(), "device"), tiles, sections), index);
        return index;
    }

    private Table overview() {
        Table table = new Table("device", "driver", "newest run", ">nights", "last verdict");
        devices.forEach(device -> table.add(
                tone(device),
                List.of(
                        device.title(),
                        device.newest().device().driverVersion(),
                        Page.minute(device.newest()),
                        Integer.toString(device.nights().count()),
                        summary(device)),
                Map.of(0, device.page())));
        return table;
    }

    private boolean failedTonight(Device device) {
        return device.nights().tonight().stream()
                .anyMatch(run -> run.failed()
                        || history.findings().stream()
                                .anyMatch(finding -> finding.run().equals(run.name())));
    }

    private Table.Tone tone(Device device) {
        return failedTonight(device)
                ? Table.Tone.BAD
                : device.verdicts().stream()
                        .findFirst()
                        .map(first -> HistoryReport.tone(first.status()))
                        .orElse(Table.Tone.PLAIN);
    }

    private String summary(Device device) {
        return Stream.concat(
                        failedTonight(device) ? Stream.of("a run failed") : Stream.empty(),
                        device.verdicts().stream()
                                .collect(groupingBy(SeriesVerdict::status, TreeMap::new, counting()))
                                .entrySet()
                                .stream()
                                .map(count -> count.getValue() + " " + Text.word(count.getKey())))
                .collect(joining(", "));
    }

    private Page page(Device device) {
        Table back = new Table("page");
        back.add(Table.Tone.PLAIN, List.of("All devices, and the last verdict"), Map.of(0, "../index.html"));
        return new Page(
                device.title(),
                device.newest().deviceIdentity(),
                List.of(new Page.Tile("last verdict", summary(device), Page.minute(device.newest()), tone(device))),
                List.of(
                        new Page.Section("Index", "", back),
                        new Page.Section(
                                "Trends",
                                "Series that have changed come first, then the scorecard's.",
                                trends(device, HistoryReport.MOST_CHARTS),
                                new Table()),
                        new Page.Section("Nights", "", device.nights().table(Integer.MAX_VALUE, "../"))));
    }

    private static List<Chart> trends(Device device, int most) {
        return device.verdicts().stream()
                .filter(verdict -> verdict.values().length > 1)
                .map(verdict -> Map.entry(
                        verdict,
                        verdict.status().compareTo(SeriesVerdict.Status.IMPROVED) <= 0
                                ? Integer.MIN_VALUE
                                : placeOnScorecard(verdict, device)))
                .sorted(Map.Entry.comparingByValue())
                .limit(most)
                .map(Map.Entry::getKey)
                .map(verdict -> TrendChart.of(verdict, 0, verdict.series().label()))
                .toList();
    }

    /** A row of the scorecard stands for its preferred case, at the largest size. Any other series comes last. */
    private static int placeOnScorecard(SeriesVerdict verdict, Device device) {
        Declarations declared =
                new Declarations(requireNonNull(verdict.latest().info()).benchmarks());
        Series series = verdict.series();
        String size = declared.of(series).parameter(Role.SIZE);
        return declared.of(series).scorecard().stream()
                .filter(place -> series.has(place.params()) && series.has(place.preferred()))
                .filter(_ -> device.verdicts().stream()
                        .map(SeriesVerdict::series)
                        .noneMatch(other -> other.without(size).equals(series.without(size))
                                && declared.size(other) > declared.size(series)))
                .mapToInt(Declaration.ScorecardPlace::order)
                .min()
                .orElse(Integer.MAX_VALUE);
    }
}
