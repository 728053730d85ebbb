/** Shows progress on standard error. */
@NullMarked
package clgauge.console;

import org.jspecify.annotations.NullMarked;
