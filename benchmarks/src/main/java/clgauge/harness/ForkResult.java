package clgauge.harness;

import java.io.Serializable;

/**
 * One fork's verified figures.
 *
 * @param microseconds the mean time of one operation, as one thread sees it
 * @param jmhResult the scratch file that holds JMH's own result
 */
record ForkResult(double microseconds, ForkNotes notes, String jmhResult) implements Serializable {}
