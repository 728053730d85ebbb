package clgauge.report.page;

import clgauge.model.Run;
import clgauge.report.export.JUnitXml;
import java.util.List;

/** Provides everything that is shown of a run, whichever command made it. */
public interface RunReport {
    Run run();

    Page page();

    /** Returns the table that is printed when the run ends. */
    String text();

    /** Returns the entries of {@code junit.xml}, or none if the run has no such file. */
    default List<JUnitXml.Entry> tests() {
        return List.of();
    }
}
