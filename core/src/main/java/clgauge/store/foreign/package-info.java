/** Reads other tools' result files. */
@NullMarked
package clgauge.store.foreign;

import org.jspecify.annotations.NullMarked;
