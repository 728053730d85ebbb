/** Holds the errors, spellings, file access and calls into C that every layer shares. */
@NullMarked
package clgauge.common;

import org.jspecify.annotations.NullMarked;
