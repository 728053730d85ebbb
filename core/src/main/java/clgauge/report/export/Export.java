package clgauge.report.export;

import java.util.Map;

/** Turns a run's readings into the files that one kind of dashboard takes. */
public interface Export {
    /** Returns each file's text by its name, which is the same from night to night. */
    Map<String, String> files(Readings readings);
}
