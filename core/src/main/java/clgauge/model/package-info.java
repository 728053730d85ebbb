/** Immutable records and enums. This package imports nothing of ours. */
@NullMarked
package clgauge.model;

import org.jspecify.annotations.NullMarked;
