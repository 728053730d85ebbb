/** Starts an application's programs in fresh processes, in each of the ways that the application could. */
@NullMarked
package clgauge.startup;

import org.jspecify.annotations.NullMarked;
