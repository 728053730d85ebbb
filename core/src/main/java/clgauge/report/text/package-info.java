/** Writes a page as Markdown. */
@NullMarked
package clgauge.report.text;

import org.jspecify.annotations.NullMarked;
