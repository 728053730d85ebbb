package clgauge.programs;

import clgauge.common.Text;
import clgauge.programs.format.ProgramTest;
import clgauge.programs.format.ProgramTestParser;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Provides the programs that ship in the jar. Every kernel in them uses the macro {@code SALT} in a way that cannot be
 * optimised out and changes no result, so a new value gives a program that no cache has seen.
 */
public final class BundledPrograms {
    public static final List<String> NAMES = List.of("tiny", "tables", "large");

    private BundledPrograms() {}

    public static ProgramTest get(String name) {
        return ProgramTestParser.parse(name, null, text(name));
    }

    public static String text(String name) {
        return Text.resource(BundledPrograms.class, name + ".cl");
    }

    /** Returns a build option that sets a new salt, above any work-item's id. */
    public static String newSalt() {
        return " -D SALT=" + ThreadLocalRandom.current().nextInt(1 << 20, Integer.MAX_VALUE);
    }
}
