package clgauge.report.compare;

import clgauge.model.Figure;
import clgauge.model.RunSummary;
import clgauge.opencl.DeviceInfo;
import clgauge.report.benchmark.Scorecard;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Holds what a choice between devices shows of one. {@code capacity} is the most bytes that a stress run proved usable. */
public record Contender(String name, DeviceInfo device, List<Scorecard.Line> card, OptionalDouble capacity) {
    /** Returns nothing for a JMH file, which has no scorecard. */
    public static Optional<Contender> of(RunSummary run, List<Figure> results, OptionalDouble capacity) {
        return Optional.ofNullable(run.info())
                .map(info -> new Contender(run.name(), info.device(), Scorecard.of(info, results), capacity));
    }

    Optional<Scorecard.Line> line(String label) {
        return card.stream().filter(line -> line.label().equals(label)).findFirst();
    }
}
