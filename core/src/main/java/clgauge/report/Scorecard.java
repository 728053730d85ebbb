package clgauge.report;

import static java.util.stream.Collectors.joining;

import clgauge.analysis.TransferCurve;
import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.opencl.DeviceInfo;
import clgauge.results.Result;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The figures that describe a device, each with the part of the machine that decides it. */
final class Scorecard {
    private enum Part {
        CARD("the card", "the processor"),
        CARD_MEMORY("the card", "the host's memory"),
        LINK("the link", "the host's memory"),
        LINK_AND_DRIVER("the link and the host's CPU", "the host's CPU"),
        HOST("the host's CPU", "the host's CPU");

        private final String onCard;
        /** A device that shares the host's memory has no link to cross. */
        private final String onHost;

        Part(String onCard, String onHost) {
            this.onCard = onCard;
            this.onHost = onHost;
        }
    }

    /** {@code subject} is what was measured, such as the size; {@code figure} is a status if there is no value. */
    record Line(String label, String figure, String interval, String subject, String decidedBy, Table.Tone tone) {}

    // The largest size, not the fastest, which on a CPU would be the one that fits its cache.
    private static final Comparator<MeasuredCase> PREFERRED = Comparator.comparing((MeasuredCase each) -> !each.isOk())
            .thenComparing(Comparator.comparingLong(MeasuredCase::size).reversed())
            .thenComparing(each -> !each.series().param("kernel").equals("large"))
            .thenComparing(each -> !each.series().mode().equals("avgt"));

    private final DeviceInfo device;
    private final List<MeasuredCase> cases;
    private final List<Line> lines = new ArrayList<>();

    private Scorecard(DeviceInfo device, List<MeasuredCase> cases) {
        this.device = device;
        this.cases = cases;
    }

    static List<Line> of(DeviceInfo device, List<MeasuredCase> cases) {
        Scorecard card = new Scorecard(device, cases);
        for (String type : List.of("float", "double", "half", "int")) {
            card.add("Compute, " + type, Part.CARD, Result.THROUGHPUT, "Compute.peak", "type=" + type);
        }
        card.add("Global memory", Part.CARD_MEMORY, Result.THROUGHPUT, "DeviceMemory.global");
        card.add("Local memory", Part.CARD, Result.THROUGHPUT, "DeviceMemory.local");
        card.add("Images", Part.CARD, Result.THROUGHPUT, "DeviceMemory.image");
        card.add("Copy on the device", Part.CARD_MEMORY, Result.THROUGHPUT, "BufferCopy.copy");
        for (String direction : List.of("Read", "Write")) {
            card.add(
                    direction + ", pinned",
                    Part.LINK,
                    Result.THROUGHPUT,
                    "Buffer" + direction + ".blocking",
                    "host=pinned");
            card.add(
                    direction + ", pageable",
                    Part.HOST,
                    Result.THROUGHPUT,
                    "Buffer" + direction + ".blocking",
                    "host=pageable");
            card.addSweep(direction);
        }
        card.add("Launch, round trip", Part.LINK_AND_DRIVER, Result.TIME, "KernelLaunch.roundTrip");
        card.add("Launch, queued to start", Part.LINK_AND_DRIVER, "queued_to_start", "KernelLaunch.roundTrip");
        card.add("Cold build", Part.HOST, Result.TIME, "ProgramBuild.build", "driverCache=cold");
        card.add("First result from source", Part.HOST, Result.TIME, "ProgramBuild.firstResult", "driverCache=cold");
        card.add("First result from a binary", Part.HOST, Result.TIME, "BinaryLoad.firstResult", "driverCache=cold");
        return card.lines;
    }

    private Stream<MeasuredCase> matching(String benchmark, String... params) {
        return cases.stream()
                .filter(each -> each.series().benchmark().equals(benchmark)
                        && each.series().params().entrySet().stream()
                                .map(Object::toString)
                                .toList()
                                .containsAll(List.of(params)));
    }

    private void add(String label, Part part, String metric, String benchmark, String... params) {
        matching(benchmark, params).min(PREFERRED).ifPresent(each -> {
            Result result = each.get(metric);
            String subject = each.series()
                    .without("host")
                    .without("driverCache")
                    .without("type")
                    .variant()
                    .replaceAll("size=|kernel=", "");
            if (!each.isOk()) {
                Result.Status status = each.main().status();
                lines.add(new Line(
                        label,
                        Text.word(status),
                        "",
                        status.isFinding()
                                ? subject
                                : Text.firstLine(each.main().detail()),
                        "",
                        status.isFinding() ? Table.Tone.BAD : Table.Tone.WARN));
            } else if (result != null) {
                addLine(
                        label,
                        part,
                        Figures.of(result),
                        Figures.interval(result),
                        subject.isEmpty() ? result.detail() : subject);
            }
        });
    }

    private void addLine(String label, Part part, String figure, String interval, String subject) {
        boolean integratedCard = device.type() == DeviceInfo.Type.GPU && part == Part.CARD;
        lines.add(new Line(
                label,
                figure,
                interval,
                subject,
                device.limits().sharesHostMemory() && !integratedCard ? part.onHost : part.onCard,
                Table.Tone.PLAIN));
    }

    private void addSweep(String direction) {
        SortedMap<Long, Result> times = new TreeMap<>();
        matching("Buffer" + direction + ".blocking", "host=pinned")
                .filter(each -> each.isOk() && each.series().mode().equals("avgt"))
                .forEach(each -> times.put(each.size(), each.main()));
        TransferCurve curve = TransferCurve.of(times);
        curve.fixedCost()
                .ifPresent(time -> addLine(
                        direction + ", fixed cost",
                        Part.LINK_AND_DRIVER,
                        Figures.of(time),
                        Figures.interval(time),
                        time.series().param("size")));
        curve.halfPeakSize()
                .ifPresent(size -> addLine(
                        direction + ", half of peak at",
                        Part.LINK_AND_DRIVER,
                        Sizes.rounded(Math.round(size.value()), 2),
                        Figures.interval(size),
                        "interpolated"));
    }

    static Table table(List<Line> lines) {
        Table table = new Table("scorecard", ">figure", ">95% interval", "decided by", "measured with");
        lines.forEach(line ->
                table.add(line.tone(), line.label(), line.figure(), line.interval(), line.decidedBy(), line.subject()));
        return table;
    }

    /** Several runs' scorecards, a column for each. */
    static Table sideBySide(Map<String, List<Line>> byRun) {
        Table table = new Table(Stream.of(
                        Stream.of("scorecard"), byRun.keySet().stream().map(run -> ">" + run), Stream.of("decided by"))
                .flatMap(Function.identity())
                .toList());
        // The fullest card gives the order.
        byRun.values().stream()
                .sorted(Comparator.comparingInt(card -> -card.size()))
                .flatMap(List::stream)
                .map(Line::label)
                .distinct()
                .forEach(label -> {
                    List<Optional<Line>> row = byRun.values().stream()
                            .map(card -> card.stream()
                                    .filter(line -> line.label().equals(label))
                                    .findFirst())
                            .toList();
                    // Figures for different sizes or programs must not pass for comparable.
                    boolean alike = row.stream()
                                    .flatMap(Optional::stream)
                                    .filter(line -> line.tone() == Table.Tone.PLAIN)
                                    .map(Line::subject)
                                    .distinct()
                                    .count()
                            <= 1;
                    List<String> cells = new ArrayList<>(List.of(label));
                    row.forEach(line -> cells.add(line.map(each -> each.figure()
                                    + (alike || each.subject().isEmpty() || each.tone() != Table.Tone.PLAIN
                                            ? ""
                                            : " (" + each.subject().replaceFirst("[;,].*| pixels.*", "") + ")"))
                            .orElse("")));
                    cells.add(row.stream()
                            .flatMap(Optional::stream)
                            .map(Line::decidedBy)
                            .filter(part -> !part.isEmpty())
                            .distinct()
                            .collect(joining(" / ")));
                    table.add(Table.Tone.PLAIN, cells);
                });
        return table;
    }
}
