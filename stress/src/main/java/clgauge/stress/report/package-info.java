/** Reports a stress run from its records. */
@NullMarked
package clgauge.stress.report;

import org.jspecify.annotations.NullMarked;
