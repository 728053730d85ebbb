/** The command line. */
@NullMarked
package clgauge.cli;

import org.jspecify.annotations.NullMarked;
