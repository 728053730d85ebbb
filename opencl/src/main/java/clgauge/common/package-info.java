/** Holds the errors, spellings and file access that every layer shares. */
@NullMarked
package clgauge.common;

import org.jspecify.annotations.NullMarked;
