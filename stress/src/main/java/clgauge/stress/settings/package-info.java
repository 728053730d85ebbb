/** Says what the user asked of a stress run. */
@NullMarked
package clgauge.stress.settings;

import org.jspecify.annotations.NullMarked;
