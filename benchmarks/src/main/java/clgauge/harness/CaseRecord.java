package clgauge.harness;

import clgauge.harness.plan.PlannedCase;

/** Joins a benchmark's case to its samples. */
final class CaseRecord extends CaseSamples {
    private final PlannedCase planned;

    CaseRecord(PlannedCase planned, double precision) {
        super(planned.series(), precision);
        this.planned = planned;
    }

    PlannedCase planned() {
        return planned;
    }
}
