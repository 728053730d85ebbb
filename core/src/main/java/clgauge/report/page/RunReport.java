package clgauge.report.page;

import clgauge.model.Run;
import clgauge.report.export.JUnitXml;
import java.util.List;

/** Everything that is shown of a run, whichever command made it. */
public interface RunReport {
    Run run();

    Page page();

    /** The closing table. */
    String text();

    /** The entries of {@code junit.xml}; none if the run has no such file. */
    default List<JUnitXml.Entry> tests() {
        return List.of();
    }
}
