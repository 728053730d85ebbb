package clgauge.programs;

import java.io.Serializable;
import java.util.List;

/** Says how a program's files become a built program. */
public sealed interface ProgramForm extends Serializable {
    ProgramForm ONE_FILE = new Joined(List.of());

    /** Returns the files that come before the program's own. */
    List<String> earlierFiles();

    /** The files are built as one text. */
    record Joined(List<String> earlierFiles) implements ProgramForm {}

    /** Each file is compiled by itself, and then all are linked. */
    record Linked(List<String> earlierFiles) implements ProgramForm {}

    /** The program is a module of SPIR-V, and its text only holds its tests. */
    @SuppressWarnings("ArrayRecordComponent")
    record Intermediate(byte[] module) implements ProgramForm {
        @Override
        public List<String> earlierFiles() {
            return List.of();
        }
    }
}
