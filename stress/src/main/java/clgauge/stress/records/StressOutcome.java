package clgauge.stress.records;

import java.util.List;

/** Everything that a stress run recorded on one device. The lists grow while the run goes on. */
public record StressOutcome(List<StressResult> results, List<Attempt> attempts, List<Evidence> evidence) {
    public boolean hasFinding() {
        return results.stream().anyMatch(StressResult::finding);
    }
}
