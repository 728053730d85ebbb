package clgauge.report.benchmark;

import static java.util.Objects.requireNonNull;

import clgauge.analysis.interval.Estimate;
import clgauge.analysis.interval.MemoryLevels;
import clgauge.analysis.interval.TransferCurve;
import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.model.Declaration;
import clgauge.model.Figure;
import clgauge.model.Role;
import clgauge.model.Run;
import clgauge.model.Units;
import clgauge.opencl.DeviceInfo;
import clgauge.report.page.Quantities;
import clgauge.report.page.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the figures that describe a device, from the rows that the benchmarks declared. */
public final class Scorecard {
    /** {@code figure} is a status where there is no value. {@code ofLimit} is its share of what the link can carry. Two lines compare only if their {@code workload} is equal, or for a choice between devices their {@code caseName}, which leaves out what each tuned for itself. {@code speed} is the figure turned so that more is better, where it has a direction. */
    public record Line(
            String label,
            String figure,
            String interval,
            String ofLimit,
            String measuredWith,
            String workload,
            String caseName,
            String decidedBy,
            Table.Tone tone,
            @Nullable Estimate speed,
            boolean disturbed) {}

    private final DeviceInfo device;

    private Scorecard(DeviceInfo device) {
        this.device = device;
    }

    public static List<Line> of(Run run, List<Figure> figures) {
        return ofCases(run.device(), MeasuredCase.of(run, figures));
    }

    /** Lists the labels that any of the cards has. The fullest card gives the order. */
    public static List<String> labels(Collection<List<Line>> cards) {
        return cards.stream()
                .sorted(Comparator.comparingInt(card -> -card.size()))
                .flatMap(List::stream)
                .map(Line::label)
                .distinct()
                .toList();
    }

    static List<Line> ofCases(DeviceInfo device, List<MeasuredCase> cases) {
        Map<Declaration.ScorecardPlace, List<MeasuredCase>> candidates =
                new TreeMap<>(Comparator.comparingInt(Declaration.ScorecardPlace::order)
                        .thenComparing(Declaration.ScorecardPlace::label));
        cases.forEach(each -> each.declaration().scorecard().stream()
                .filter(place -> each.series().has(place.params()))
                .forEach(place -> candidates
                        .computeIfAbsent(place, _ -> new ArrayList<>())
                        .add(each)));
        Scorecard card = new Scorecard(device);
        return candidates.entrySet().stream()
                .flatMap(row -> row.getKey().sweep()
                        ? card.sweep(row.getKey(), row.getValue())
                        : card.line(row.getKey(), row.getValue()).stream())
                .toList();
    }

    private Optional<Line> line(Declaration.ScorecardPlace place, List<MeasuredCase> candidates) {
        // The largest size is taken, since on a CPU the fastest would be the one that fits its cache.
        MeasuredCase chosen = Collections.min(
                candidates,
                Comparator.comparing((MeasuredCase each) -> !each.isOk())
                        .thenComparing(
                                Comparator.comparingLong(MeasuredCase::size).reversed())
                        .thenComparing(each -> !each.series().has(place.preferred()))
                        .thenComparing(each -> !each.series().isAverageTime())
                        .thenComparingDouble(
                                each -> each.isOk() && !each.value(Role.PROGRAM).isEmpty()
                                        ? -each.main().number()
                                        : 0));
        String variant = chosen.variantWithout(
                place.params().keySet(), Set.copyOf(chosen.declaration().roles().values()));
        String program = chosen.declaration().parameter(Role.PROGRAM);
        List<Figure> ofEachProgram = candidates.stream()
                .filter(each -> each.isOk()
                        && each.series().without(program).equals(chosen.series().without(program)))
                .flatMap(each -> Stream.ofNullable(each.get(place.metric())))
                .toList();
        // No one of a user's programs stands for the rest, unless each was the first of its process.
        if (ofEachProgram.size() > 1
                && chosen.series().isAverageTime()
                && candidates.stream().noneMatch(each -> each.series().has(place.preferred()))) {
            return Optional.of(total(place, ofEachProgram));
        }
        if (!chosen.isOk()) {
            Figure.Status status = chosen.main().status();
            return Optional.of(new Line(
                    place.label(),
                    Text.word(status),
                    "",
                    "",
                    status.isFinding() ? variant : Text.firstLine(chosen.main().detail()),
                    "",
                    "",
                    "",
                    status.isFinding() ? Table.Tone.BAD : Table.Tone.WARN,
                    null,
                    false));
        }
        return Optional.ofNullable(chosen.get(place.metric()))
                .map(figure -> new Line(
                        place.label(),
                        Quantities.of(figure),
                        Quantities.interval(figure),
                        ofLimit(figure, chosen.get(Figure.LINK_LIMIT)),
                        variant.isEmpty() ? figure.detail() : variant,
                        variant.isEmpty() ? figure.workload() : variant,
                        variant,
                        decidedBy(place),
                        Table.Tone.PLAIN,
                        speed(new Estimate(figure.number(), figure.low(), figure.high()), figure.unit()),
                        figure.quality().disturbed()));
    }

    /** The ends of the intervals add up, which holds however the programs' errors go together. */
    private Line total(Declaration.ScorecardPlace place, List<Figure> figures) {
        boolean bounded = figures.stream().allMatch(figure -> figure.low() != null && figure.high() != null);
        Estimate sum = new Estimate(
                figures.stream().mapToDouble(Figure::number).sum(),
                bounded
                        ? Double.valueOf(figures.stream()
                                .mapToDouble(figure -> requireNonNull(figure.low()))
                                .sum())
                        : null,
                bounded
                        ? Double.valueOf(figures.stream()
                                .mapToDouble(figure -> requireNonNull(figure.high()))
                                .sum())
                        : null);
        String workload = Text.count(figures.size(), "program") + " together";
        return new Line(
                place.label(),
                Quantities.of(sum.value(), figures.getFirst().unit()),
                Quantities.interval(sum),
                "",
                workload,
                workload,
                workload,
                decidedBy(place),
                Table.Tone.PLAIN,
                speed(sum, figures.getFirst().unit()),
                figures.stream().anyMatch(figure -> figure.quality().disturbed()));
    }

    /** A virtual machine can show a slower link than the real one, and such a limit is left out. */
    private static String ofLimit(Figure figure, @Nullable Figure limit) {
        return limit == null || !limit.unit().equals(figure.unit()) || figure.number() > limit.number()
                ? ""
                : Math.round(100 * figure.number() / limit.number()) + "% of " + Text.figure(limit.number());
    }

    private Stream<Line> sweep(Declaration.ScorecardPlace place, List<MeasuredCase> candidates) {
        NavigableMap<Long, Figure> curve = new TreeMap<>();
        boolean ofLatency = place.metric().equals(Figure.LATENCY);
        for (MeasuredCase each : candidates) {
            Figure figure = each.get(ofLatency ? Figure.LATENCY : Figure.TIME);
            if (figure != null && each.isOk() && each.series().isAverageTime()) {
                curve.put(each.size(), figure);
            }
        }
        return ofLatency ? levels(place, curve) : transferCosts(place, curve);
    }

    /** The largest set has a row of its own, since the curve cannot show that no cache lies beyond it. */
    private Stream<Line> levels(Declaration.ScorecardPlace place, NavigableMap<Long, Figure> curve) {
        List<Line> lines = new ArrayList<>();
        for (MemoryLevels.Level level : MemoryLevels.of(curve, device.type())) {
            String holds = "holds " + Sizes.exact(level.largestSize()) + ", not " + Sizes.exact(level.nextSize());
            lines.add(curveLine(place, "cache " + (lines.size() + 1), level.latency(), holds, ""));
        }
        Optional.ofNullable(curve.lastEntry())
                .ifPresent(last -> lines.add(curveLine(
                        place,
                        "largest set",
                        last.getValue(),
                        Sizes.exact(last.getKey()),
                        Sizes.exact(last.getKey()))));
        return lines.stream();
    }

    private Line curveLine(
            Declaration.ScorecardPlace place, String what, Figure figure, String workload, String caseName) {
        return new Line(
                place.label() + ", " + what,
                Quantities.of(figure),
                Quantities.interval(figure),
                "",
                workload,
                workload,
                caseName,
                decidedBy(place),
                Table.Tone.PLAIN,
                speed(new Estimate(figure.number(), figure.low(), figure.high()), figure.unit()),
                figure.quality().disturbed());
    }

    private Stream<Line> transferCosts(Declaration.ScorecardPlace place, SortedMap<Long, Figure> times) {
        TransferCurve curve = TransferCurve.of(times);
        return Stream.concat(
                curve.fixedCost().stream()
                        .map(time -> curveLine(
                                place,
                                "fixed cost",
                                time,
                                Sizes.exact(times.firstKey()),
                                Sizes.exact(times.firstKey()))),
                curve.halfPeakSize().stream()
                        .map(size -> new Line(
                                place.label() + ", half of peak at",
                                Sizes.rounded(Math.round(size.value()), 2),
                                Quantities.interval(size),
                                "",
                                "interpolated",
                                "interpolated",
                                "interpolated",
                                decidedBy(place),
                                Table.Tone.PLAIN,
                                null,
                                false)));
    }

    private static Estimate speed(Estimate figure, String unit) {
        return Units.lowerIsBetter(unit) ? figure.dividing(1) : figure;
    }

    /** A device that shares the host's memory has no link to cross. */
    private String decidedBy(Declaration.ScorecardPlace place) {
        boolean shared = device.limits().sharesHostMemory();
        return switch (place.decidedBy()) {
            case CARD -> shared && device.type() != DeviceInfo.Type.GPU ? "the processor" : "the card";
            case CARD_MEMORY -> shared ? "the host's memory" : "the card";
            case LINK -> shared ? "the host's memory" : "the link";
            case LINK_AND_DRIVER -> shared ? "the host's CPU" : "the link and the host's CPU";
            case HOST -> "the host's CPU";
        };
    }
}
