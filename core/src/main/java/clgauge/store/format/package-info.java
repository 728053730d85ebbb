/** Reads and writes CSV and JSON, with errors that name the place. */
@NullMarked
package clgauge.store.format;

import org.jspecify.annotations.NullMarked;
