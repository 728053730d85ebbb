package clgauge.process;

import clgauge.common.AtomicFile;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Keeps this JVM's optimising compiler from working while a child measures. It would take a processor for tens of
 * milliseconds at a time, which on a small machine changes where the driver's threads run, and so their speed.
 */
public final class QuietCompiler {
    private QuietCompiler() {}

    /** A jar cannot choose its JVM's options, so this is done from within. */
    public static void engage() {
        Path directive = Scratch.folder().resolve("compiler-directive.json");
        AtomicFile.write(directive, "[{match: \"*.*\", c2: {Exclude: true}}]");
        try {
            ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "compilerDirectivesAdd",
                            new Object[] {new String[] {'"' + directive.toString() + '"'}},
                            new String[] {String[].class.getName()});
        } catch (JMException unavailable) {
            // A trimmed runtime lacks the command. That can only widen the intervals, which then say so.
        }
    }
}
