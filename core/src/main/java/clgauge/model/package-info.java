/** Holds immutable records and enums. Of our own types they use only the description of a device. */
@NullMarked
package clgauge.model;

import org.jspecify.annotations.NullMarked;
