package clgauge.stress.records;

import static java.util.stream.Collectors.groupingBy;

import clgauge.analysis.interval.Robust;
import clgauge.common.Text;
import clgauge.model.SensorReading;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Says what the sensors and the timeline show of a device, beside whether its data was right. */
public record Health(List<Remark> remarks) {
    public enum Kind {
        UNCORRECTED_ERRORS,
        CORRECTED_ERRORS,
        THROTTLED,
        NARROW_LINK,
        SLOWED
    }

    public record Remark(Kind kind, String sentence) {}

    /** A card's clock settles by a few percent as it warms, so only a larger loss is named. */
    private static final double NOTABLE_SLOWDOWN = 0.1;

    /** The first and last quarters need three rows each for their medians to outlast one disturbance. */
    private static final int LEAST_ROWS = 12;

    public static Health of(Evidence evidence) {
        List<SensorReading> readings = evidence.sensors();
        List<Remark> remarks = new ArrayList<>();
        long uncorrected = growth(readings, SensorReading.Sensor.ECC_UNCORRECTED);
        if (uncorrected > 0) {
            remarks.add(new Remark(
                    Kind.UNCORRECTED_ERRORS,
                    "ECC found " + Text.count(uncorrected, "new error") + " that it could not correct"));
        }
        long corrected = growth(readings, SensorReading.Sensor.ECC_CORRECTED);
        if (corrected > 0) {
            remarks.add(new Remark(
                    Kind.CORRECTED_ERRORS,
                    "ECC corrected " + Text.count(corrected, "new error")
                            + ", so the memory is weaker than its data shows"));
        }
        for (SensorReading.Throttle reason : SensorReading.Throttle.values()) {
            long count = readings.stream()
                    .filter(reading -> reading.throttles().contains(reason))
                    .count();
            if (count > 0) {
                remarks.add(new Remark(
                        Kind.THROTTLED,
                        "throttled by " + words(reason) + " in " + count + " of "
                                + Text.count(readings.size(), "reading")));
            }
        }
        // An idle card slows its link on purpose, so only a burn-in can tell.
        if (!evidence.timeline().isEmpty()) {
            narrowLink(readings).ifPresent(remarks::add);
        }
        slowdown(evidence.timeline()).ifPresent(remarks::add);
        return new Health(remarks);
    }

    public boolean fails() {
        return remarks.stream().anyMatch(remark -> remark.kind() == Kind.UNCORRECTED_ERRORS);
    }

    private static String words(SensorReading.Throttle reason) {
        return switch (reason) {
            case POWER_LIMIT -> "its power limit";
            case HEAT -> "heat";
            case POWER_SUPPLY -> "a signal from the power supply";
            case HARDWARE -> "its hardware's own protection";
        };
    }

    /** Only rises count, since a driver that is reloaded starts again from zero. */
    private static long growth(List<SensorReading> readings, SensorReading.Sensor counter) {
        double[] counts = SensorReading.series(readings, counter);
        return IntStream.range(1, counts.length)
                .mapToLong(index -> (long) Math.max(0, counts[index] - counts[index - 1]))
                .sum();
    }

    /** The median is the link under load, and also shows one that fell back early in the run. */
    private static Optional<Remark> narrowLink(List<SensorReading> readings) {
        List<SensorReading> underLoad = readings.stream()
                .filter(reading -> reading.during().equals(Evidence.BURNING))
                .toList();
        ToLongFunction<SensorReading.Sensor> usual = sensor -> {
            double[] sorted = DoubleStream.of(SensorReading.series(underLoad, sensor))
                    .sorted()
                    .toArray();
            return sorted.length == 0 ? 0 : (long) sorted[sorted.length / 2];
        };
        long generation = usual.applyAsLong(SensorReading.Sensor.LINK_GENERATION);
        long width = usual.applyAsLong(SensorReading.Sensor.LINK_WIDTH);
        long bestGeneration = usual.applyAsLong(SensorReading.Sensor.BEST_LINK_GENERATION);
        long bestWidth = usual.applyAsLong(SensorReading.Sensor.BEST_LINK_WIDTH);
        return generation > 0 && width > 0 && (generation < bestGeneration || width < bestWidth)
                ? Optional.of(new Remark(
                        Kind.NARROW_LINK,
                        "under load the link ran at PCIe " + generation + " x" + width + ", below the PCIe "
                                + bestGeneration + " x" + bestWidth + " that the card can do"))
                : Optional.empty();
    }

    /** Names the activity that lost most between the first quarter of its rows and the last. */
    private static Optional<Remark> slowdown(List<Activity> timeline) {
        return timeline.stream()
                .filter(row -> row.work() > 0)
                .collect(groupingBy(
                        Activity::name, TreeMap::new, Collectors.mapping(Activity::rate, Collectors.toList())))
                .entrySet()
                .stream()
                .filter(rates -> rates.getValue().size() >= LEAST_ROWS)
                .map(rates -> Map.entry(rates.getKey(), loss(rates.getValue())))
                .filter(loss -> loss.getValue() > NOTABLE_SLOWDOWN)
                .max(Map.Entry.comparingByValue())
                .map(loss -> new Remark(
                        Kind.SLOWED,
                        "it did not hold its speed: " + loss.getKey() + " ran " + Math.round(100 * loss.getValue())
                                + "% slower at the end than at the start"));
    }

    private static double loss(List<Double> rates) {
        double[] all = rates.stream().mapToDouble(Double::doubleValue).toArray();
        int quarter = all.length / 4;
        return 1 - Robust.median(all, all.length - quarter, all.length) / Robust.median(all, 0, quarter);
    }
}
