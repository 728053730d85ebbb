package clgauge.stress.records;

/** A row of {@code attempts.csv}: one size that an allocation test tried. */
public record Attempt(
        String test, String mode, int repetition, long bytes, Outcome outcome, String detail, double seconds) {

    public enum Outcome {
        OK,
        REFUSED,
        CRASHED,
        TIMEOUT,
        CORRUPT;

        public boolean isFinding() {
            return this != OK && this != REFUSED;
        }
    }

    public boolean belongsTo(StressResult result) {
        return test.equals(result.test()) && repetition == result.repetition();
    }
}
