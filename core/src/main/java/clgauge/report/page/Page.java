package clgauge.report.page;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.model.Run;
import clgauge.report.chart.Chart;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A report: a title, a few headline figures, then sections. */
public record Page(String title, String subtitle, List<Tile> tiles, List<Section> sections) {
    private static final int MOST_TEXT_ROWS = 200;

    /** More programs' hashes than this would bury the other facts, and run.json has them all. */
    private static final int MOST_HASHES = 8;

    public record Tile(String label, String figure, String note, Table.Tone tone) {}

    /** A {@code folded} section shows its heading alone until it is opened. */
    public record Section(String heading, String text, List<Chart> charts, Table table, boolean folded) {
        public Section(String heading, String text, List<Chart> charts, Table table) {
            this(heading, text, charts, table, false);
        }

        public Section(String heading, String text, Table table) {
            this(heading, text, List.of(), table, false);
        }

        public Section fold() {
            return new Section(heading, text, charts, table, true);
        }

        public boolean isEmpty() {
            return charts.isEmpty() && table.isEmpty();
        }
    }

    /** The open tables, cut to what a terminal can show. */
    public String text() {
        StringBuilder text = new StringBuilder(Text.printable(title + ". " + subtitle) + "\n");
        for (Section section : sections) {
            if (!section.table().isEmpty() && !section.folded()) {
                text.append("\n"
                        + Text.printable(section.heading() + (section.text().isEmpty() ? "" : ". " + section.text()))
                        + "\n" + section.table().text(MOST_TEXT_ROWS));
            }
        }
        text.append("\n");
        tiles.forEach(tile -> text.append(Text.printable(tile.label() + ": " + tile.figure()
                        + (tile.note().isEmpty() ? "" : " (" + tile.note().replace("\n", ", ") + ")"))
                + "\n"));
        return text.toString();
    }

    /** Says when a run started, to the minute. */
    public static String minute(Run run) {
        return run.started().replaceFirst("T(\\d\\d:\\d\\d).*", " $1 UTC");
    }

    /** A page about one run: it opens with the device and closes with the environment. */
    public static Page ofRun(Run run, List<Tile> tiles, List<Section> sections) {
        Table facts = new Table("what", "value");
        boolean listsHashes =
                run.settings().keySet().stream().filter(Run::isSourceSetting).count() <= MOST_HASHES;
        run.facts().forEach((name, value) -> {
            if (listsHashes || !Run.isSourceSetting(name)) {
                facts.add(name, value);
            }
        });
        facts.add("memory", Sizes.rounded(run.device().limits().globalMemory()));
        if (run.conditions() != null) {
            new TreeMap<>(run.conditions().yardsticks())
                    .forEach((yardstick, reading) -> facts.add(
                            Text.word(yardstick) + " yardstick", Quantities.of(reading.microseconds(), "us")));
        }
        facts.add("identity", run.deviceIdentity());
        facts.add("command", Text.command(run.command()));
        List<Section> all = new ArrayList<>(sections);
        all.add(new Section("Environment", "", facts));
        String subtitle = Stream.of(
                        run.device().platform().name(),
                        "driver " + run.device().driverVersion(),
                        requireNonNullElse(run.link(), ""),
                        run.host().machine(),
                        minute(run),
                        run.finished() == null ? "this run was cut short" : "")
                .filter(part -> !part.isEmpty())
                .collect(joining(" · "));
        return new Page(run.device().name(), subtitle, tiles, all);
    }
}
