/** Test data that the host and the device can each compute and check. */
@NullMarked
package clgauge.pattern;

import org.jspecify.annotations.NullMarked;
