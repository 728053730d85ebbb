/** Drives JMH: plans the cases, runs each fork under supervision, and keeps the records. */
@NullMarked
package clgauge.harness;

import org.jspecify.annotations.NullMarked;
