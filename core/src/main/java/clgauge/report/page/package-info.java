/** Describes a report without choosing a file format. */
@NullMarked
package clgauge.report.page;

import org.jspecify.annotations.NullMarked;
