/** Names the series and metrics that a run of {@code startup} stores. */
@NullMarked
package clgauge.startup.records;

import org.jspecify.annotations.NullMarked;
