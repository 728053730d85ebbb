/** Holds the records of a stress run, and reads and writes them. */
@NullMarked
package clgauge.stress.records;

import org.jspecify.annotations.NullMarked;
