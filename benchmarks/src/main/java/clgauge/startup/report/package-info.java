/** Shows where a start's time goes, and what would shorten it. */
@NullMarked
package clgauge.startup.report;

import org.jspecify.annotations.NullMarked;
