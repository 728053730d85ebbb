package clgauge.model;

import java.io.Serializable;

/**
 * Holds what the system says of the processors while a sample was taken. None of it comes from the measured value.
 *
 * @param waited is the time that the process's threads waited for a processor, as a share of the timed region
 * @param othersShare is the share of its processors that other work took
 */
public record Contention(double waited, double othersShare, boolean disturbing) implements Serializable {
    public static final Contention NONE = new Contention(0, 0, false);
}
