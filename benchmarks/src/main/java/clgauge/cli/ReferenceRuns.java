package clgauge.cli;

import clgauge.common.AtomicFile;
import clgauge.common.Text;
import clgauge.model.Run;
import clgauge.process.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Unpacks the records of the reference runs that the jar carries. */
final class ReferenceRuns {
    /** The build packs these folders of results/reference, each with the stress run of its device. */
    private static final List<String> NAMES = List.of("h100", "h200", "pocl");

    private static final String FOLDER = "clgauge references";

    private ReferenceRuns() {}

    static boolean holds(Path run) {
        return run.resolveSibling("").endsWith(FOLDER);
    }

    /** Returns run folders that last as long as this process. */
    static List<Path> unpack() {
        return NAMES.stream()
                .flatMap(name ->
                        Stream.of(unpack(name, "results.csv", "samples.csv"), unpack(name + "-stress", "stress.csv")))
                .toList();
    }

    private static Path unpack(String name, String... sheets) {
        Path folder = Scratch.folder().resolve(FOLDER).resolve("reference-" + name);
        Stream.concat(Stream.of(Run.FILE), Stream.of(sheets))
                .forEach(file -> AtomicFile.write(
                        folder.resolve(file), Text.resource(ReferenceRuns.class, "reference/" + name + "/" + file)));
        return folder;
    }
}
