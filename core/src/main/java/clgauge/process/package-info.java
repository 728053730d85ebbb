/** Runs typed jobs in a child JVM, under a deadline. */
@NullMarked
package clgauge.process;

import org.jspecify.annotations.NullMarked;
