package clgauge.analysis.compare;

import static java.util.Objects.requireNonNull;

import clgauge.analysis.interval.Difference;
import clgauge.model.Bound;
import clgauge.model.Observation;
import clgauge.model.RunSummary;
import clgauge.model.Series;
import clgauge.model.Units;
import clgauge.model.Yardstick;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Judges one case that both runs measured, allowing for the host's drift. */
final class CasePair {
    /** Two runs also drift in ways that no yardstick sees, and this is the standard deviation allowed for that. */
    private static final double UNSEEN_DRIFT = 0.025;

    /** Without a yardstick all drift is unseen, and hosts drift by some 3.5% from minute to minute in each run. */
    private static final double WHOLE_DRIFT = 0.05;

    /** A yardstick follows a case only roughly, so this share of the host's largest shift counts as a further error. */
    private static final double ROUGHNESS = 1.0 / 3;

    private final Series series;
    private final Observation baseline;
    private final Observation other;
    private final double value;
    private final Difference measured;
    private final Optional<HostShift> host;
    /** These are the shifts of all the yardsticks that bear on the case, its own first. */
    private final List<HostShift> shifts;

    private final double drift;

    /** {@code value} is the other run's figure in the baseline's unit. */
    CasePair(Series series, RunSummary baselineRun, RunSummary otherRun, double value) {
        this.series = series;
        this.baseline = requireNonNull(baselineRun.observations().get(series));
        this.other = requireNonNull(otherRun.observations().get(series));
        this.value = value;
        measured = Difference.of(value / baseline.value(), baseline, other);
        Optional<Bound> bound = Optional.ofNullable(other.quality().bound())
                .or(() -> Optional.ofNullable(baseline.quality().bound()));
        Optional<Yardstick> own = bound.flatMap(Bound::yardstick);
        host = own.flatMap(which -> HostShift.between(baselineRun, otherRun, which));
        // A neighbour that fills the shared cache slows a compiler far more than it slows the processor's yardstick.
        Stream<HostShift> others = Stream.of(Yardstick.PROCESSOR, Yardstick.MEMORY)
                .filter(which -> own.isPresent() && own.get() != which)
                .flatMap(which -> HostShift.between(baselineRun, otherRun, which).stream());
        shifts = Stream.concat(host.stream(), others).toList();
        if (bound.orElse(Bound.DEVICE) == Bound.DEVICE) {
            drift = 0;
        } else if (!baselineRun.method().equals(otherRun.method())) {
            // The largest step is some three standard deviations of what a change of method does.
            drift = MethodStep.largest(bound.get()) / 3;
        } else {
            drift = host.isPresent() || bound.get() == Bound.LINK ? UNSEEN_DRIFT : WHOLE_DRIFT;
        }
    }

    /** Returns the logarithm of the ratio, turned so that more is worse. */
    private double slowdown() {
        return Units.lowerIsBetter(baseline.unit()) ? measured.log() : -measured.log();
    }

    private double hostSlowdown() {
        return host.map(HostShift::log).orElse(0.0);
    }

    /** Returns the largest shift towards slower if {@code sign} is positive, and towards faster if it is negative. */
    private Optional<HostShift> largestShift(double sign) {
        return shifts.stream()
                .filter(shift -> sign * shift.log() > 0)
                .max(Comparator.comparingDouble(shift -> Math.abs(shift.log())));
    }

    private double roughness(double sign) {
        return ROUGHNESS
                * largestShift(sign).map(shift -> Math.abs(shift.log())).orElse(0.0);
    }

    /** Returns what is left of the difference after the host's own shift in the same direction. It never grows. */
    private Difference unexplained(Difference difference) {
        return difference.shrunkBy(Math.max(0, Math.signum(slowdown()) * hostSlowdown()));
    }

    /** Says how often noise and drift alone give such a difference, or nothing if the noise is not known. */
    OptionalDouble pValue() {
        return measured.hasInterval() ? OptionalDouble.of(pValue(measured)) : OptionalDouble.empty();
    }

    /** The drift adds degrees of freedom that few samples do not have, so the difference must stand without it too. */
    private double pValue(Difference difference) {
        Difference left = unexplained(difference);
        return Math.max(
                left.pValue(),
                left.withFurtherError(Math.hypot(drift, roughness(slowdown()))).pValue());
    }

    private boolean isChange(Difference difference, Criteria criteria, double significance) {
        return unexplained(difference).isBeyond(criteria.threshold()) && pValue(difference) < significance;
    }

    /** Contention only slows, so a disturbed side cannot show that it is the slower one. */
    private boolean slowerSideWasDisturbed() {
        return (slowdown() > 0 ? other : baseline).quality().disturbed();
    }

    Comparison.Row judge(Criteria criteria, double significance) {
        if (other.wasEditedSince(baseline)) {
            return row(
                    Comparison.Verdict.UNCLEAR,
                    Comparison.Gate.UNSETTLED,
                    "the kernel was edited, so this says nothing of the driver");
        } else if (!measured.hasInterval()) {
            return row(Comparison.Verdict.UNCLEAR, Comparison.Gate.UNSETTLED, "one sample shows no noise");
        }
        if (isChange(measured, criteria, significance) && !slowerSideWasDisturbed()) {
            return slowdown() > 0
                    ? row(Comparison.Verdict.WORSE, Comparison.Gate.FAILS, hostNote())
                    : row(Comparison.Verdict.BETTER, gate(criteria), hostNote());
        } else if (measured.isSurelyWithin(criteria.threshold())) {
            return row(
                    Comparison.Verdict.SAME,
                    gate(criteria),
                    baseline.quality().disturbed() ? "the baseline was disturbed" : "");
        }
        return row(Comparison.Verdict.UNCLEAR, gate(criteria), whyUnclear(criteria, significance));
    }

    /** A clearly faster host or a disturbed baseline could hide a slowdown, so they count against a pass; nothing counts for one. */
    private Comparison.Gate gate(Criteria criteria) {
        double hidden = Math.max(-hostSlowdown(), 2 * roughness(-1));
        double atWorst = slowdown() + measured.margin() + Math.max(0, hidden - 2 * UNSEEN_DRIFT);
        return atWorst <= Math.log1p(criteria.tolerance())
                        && !baseline.quality().disturbed()
                ? Comparison.Gate.PASSES
                : Comparison.Gate.UNSETTLED;
    }

    private String hostNote() {
        return largestShift(slowdown())
                .or(() -> host)
                .filter(HostShift::isNotable)
                .map(HostShift::sentence)
                .orElse("");
    }

    private String whyUnclear(Criteria criteria, double significance) {
        if (baseline.quality().disturbed() || other.quality().disturbed()) {
            return (baseline.quality().disturbed() ? "the baseline" : "this run") + " was disturbed";
        }
        OptionalInt samples = measured.samplesUntil(
                baseline,
                other,
                then -> measured.isBeyond(criteria.threshold())
                        ? isChange(then, criteria, significance)
                        : then.isSurelyWithin(criteria.threshold()));
        if (samples.isPresent()) {
            return "about " + samples.getAsInt() + " samples a side would give a verdict";
        } else if (drift == 0 || !measured.isBeyond(criteria.threshold())) {
            return "a verdict would take over 1000 samples a side";
        }
        return hostNote().isEmpty() ? "the host's drift between runs can explain it" : hostNote();
    }

    private Comparison.Row row(Comparison.Verdict verdict, Comparison.Gate gate, String detail) {
        double margin = measured.hasInterval() ? measured.margin() : Double.NaN;
        return new Comparison.Row(
                series,
                baseline.value(),
                value,
                baseline.unit(),
                value / baseline.value(),
                Math.exp(measured.log() - margin),
                Math.exp(measured.log() + margin),
                verdict,
                gate,
                detail);
    }
}
