/** Has one class for each command, which reads options, calls an engine, asks for a report and gives an exit status. */
@NullMarked
package clgauge.cli;

import org.jspecify.annotations.NullMarked;
