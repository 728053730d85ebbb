/** Writes a page as HTML. */
@NullMarked
package clgauge.report.html;

import org.jspecify.annotations.NullMarked;
