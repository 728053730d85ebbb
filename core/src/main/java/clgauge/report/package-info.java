/** Tables, charts and pages, made from records alone. */
@NullMarked
package clgauge.report;

import org.jspecify.annotations.NullMarked;
