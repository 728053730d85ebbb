/** Draws charts as PNG images. */
@NullMarked
package clgauge.report.chart;

import org.jspecify.annotations.NullMarked;
