package clgauge.model;

import java.io.Serializable;

/**
 * Holds a row of {@code checks.csv}.
 *
 * @param test is empty in the row for the whole file
 */
public record Check(
        String file, String test, Status status, String detail, double seconds, String buildOptions, String repeat)
        implements Serializable {

    /** A file has the last of these that any of its tests has. */
    public enum Status {
        SKIP,
        PASS,
        FAIL,
        TIMEOUT,
        CRASH;

        public boolean isFinding() {
            return compareTo(PASS) > 0;
        }
    }

    public boolean isFile() {
        return test.isEmpty();
    }
}
