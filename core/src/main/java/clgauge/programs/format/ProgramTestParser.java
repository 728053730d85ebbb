package clgauge.programs.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import clgauge.common.InputFile;
import clgauge.common.SourceText;
import clgauge.common.Text;
import clgauge.common.UserError;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a {@code .cl} file, with or without a header comment, or a {@code .program_test} file. */
public final class ProgramTestParser {
    private static final Pattern SECTION = Pattern.compile("\\s*+\\[([\\w \\t]++)]\\s*+");
    private static final Pattern STRAY_SECTION =
            Pattern.compile("(?im)^[ \\t/*!]*+(\\[[ \\t]*+(?:config|test)[ \\t]*+])[ \\t]*+(?:#.*)?$");
    private static final Pattern KEY = Pattern.compile("\\s*+(\\w++)\\s*+:");

    private final String file;
    private final @Nullable Path folder;
    private final ProgramTest test;
    private final Iterator<String> lines;
    private int lineNumber;
    private int programs;
    private @Nullable Subtest section;
    /** This collects the source or binary section that is being read, and is null outside one. */
    private @Nullable StringBuilder verbatim;

    private boolean verbatimIsBinary;

    private ProgramTestParser(String file, @Nullable Path folder, String header, int linesBefore) {
        this.file = file;
        this.folder = folder;
        this.test = new ProgramTest(file, folder);
        this.lines = header.lines().iterator();
        this.lineNumber = linesBefore;
    }

    public static ProgramTest read(Path file) {
        return parse(file.toString(), file.toAbsolutePath().getParent(), SourceText.read(file));
    }

    /** {@code folder} is where the files that the header names are found. */
    public static ProgramTest parse(String file, @Nullable Path folder, String text) {
        if (file.toLowerCase(Locale.ROOT).endsWith(".program_test")) {
            return new ProgramTestParser(file, folder, text, 0).parseHeader(null);
        } else if (text.isBlank()) {
            throw new FormatError(file, 1, "the file is empty");
        }
        int end = text.lastIndexOf("!*/");
        // A documentation comment opens in the same way, so take the last opening before the first section.
        Matcher config = Pattern.compile("(?m)^[ \\t]*+(/\\*![ \\t]*+)?\\[[ \\t]*+(config|test)[ \\t]*+]")
                .matcher(text);
        boolean hasSection = config.find();
        int start = hasSection ? text.lastIndexOf("/*!", config.end()) : text.indexOf("/*!");
        if (start < 0 || (!hasSection && end < start + 3)) {
            requireNoSection(file, text, 0, text.length());
            ProgramTest plain = new ProgramTest(file, folder);
            plain.source = text;
            return plain;
        }
        int linesBefore = (int) text.substring(0, start + 1).lines().count() - 1;
        end = text.indexOf("!*/", start + 3);
        if (end < 0) {
            throw new FormatError(file, linesBefore + 1, "the header that opens here has no closing !*/");
        }
        requireNoSection(file, text, 0, start);
        requireNoSection(file, text, end, text.length());
        return new ProgramTestParser(file, folder, text.substring(start + 3, end), linesBefore).parseHeader(text);
    }

    /** A test that is never read would let its file pass on nothing but a build. */
    private static void requireNoSection(String file, String text, int from, int to) {
        Matcher stray = STRAY_SECTION.matcher(text).region(from, to);
        if (stray.find()) {
            throw new FormatError(
                    file,
                    (int) text.substring(0, stray.end(1)).lines().count(),
                    "this " + stray.group(1)
                            + " section would not be read: all sections go in one comment that opens with /*! and closes with !*/");
        }
    }

    private ProgramTest parseHeader(@Nullable String enclosingSource) {
        Line first = new Line(file, lineNumber + 1, "");
        if (enclosingSource != null) {
            setProgram(first, enclosingSource, null);
        }
        while (lines.hasNext()) {
            String raw = nextLine();
            Matcher heading = SECTION.matcher(withoutComment(raw));
            Line line = new Line(file, lineNumber, withoutComment(raw));
            if (heading.matches()
                    && (verbatim == null || isSectionName(heading.group(1).strip()))) {
                endSection(line);
                startSection(line, heading.group(1).strip());
            } else if (verbatim != null) {
                verbatim.append(raw).append('\n');
            } else if (!line.text().isBlank()) {
                keyAndValue(continued(line));
            }
        }
        endSection(new Line(file, Math.max(lineNumber, 1), ""));
        if (!test.hasHeader) {
            throw first.error("there is no [config] section");
        } else if (programs == 0) {
            throw first.error("there is no program; add [program source] or program_source_file");
        }
        return test;
    }

    private String nextLine() {
        lineNumber++;
        return lines.next();
    }

    private static String withoutComment(String line) {
        int comment = line.indexOf('#');
        return (comment < 0 ? line : line.substring(0, comment)).stripTrailing();
    }

    private Line continued(Line first) {
        StringBuilder joined = new StringBuilder();
        String part = first.text();
        while (part.endsWith("\\")) {
            joined.append(part, 0, part.length() - 1);
            part = lines.hasNext() ? withoutComment(nextLine()) : "";
        }
        return new Line(file, first.number(), joined.append(part).toString());
    }

    private static boolean isSectionName(String name) {
        return List.of("config", "test", "program source", "program binary").contains(name);
    }

    private void startSection(Line line, String name) {
        if (!isSectionName(name)) {
            throw line.error("unknown section " + Line.quote(name));
        } else if (name.equals("config")) {
            if (test.hasHeader) {
                throw line.error("[config] may appear only once");
            }
            test.hasHeader = true;
            section = test.defaults;
        } else if (name.equals("test")) {
            if (!test.hasHeader) {
                throw line.error("[config] must come before [test]");
            } else if (test.expectBuildFailure) {
                throw line.error("a program with expect_build_fail cannot have tests");
            }
            section = new Subtest(test.defaults, "test " + (test.subtests.size() + 1));
            test.subtests.add(section);
        } else {
            verbatim = new StringBuilder();
            verbatimIsBinary = name.equals("program binary");
        }
    }

    private void endSection(Line line) {
        if (verbatim != null) {
            String text = verbatim.toString();
            setProgram(line, verbatimIsBinary ? "" : text, verbatimIsBinary ? text.getBytes(UTF_8) : null);
        } else if (section != null && !section.equals(test.defaults) && section.kernelName == null) {
            throw line.error(Line.quote(section.name) + ", which ends here, has no kernel_name");
        }
        verbatim = null;
        section = null;
    }

    private void setProgram(Line line, String source, byte @Nullable [] binary) {
        if (++programs > 1) {
            throw line.error("there is more than one program");
        } else if (binary == null ? source.isBlank() : binary.length == 0) {
            throw line.error("the program is empty");
        }
        test.source = source;
        test.binary = binary;
    }

    private void keyAndValue(Line line) {
        Matcher start = KEY.matcher(line.text());
        if (!start.lookingAt()) {
            throw line.error("expected 'key: value' or a [section], found "
                    + Line.quote(line.text().strip()));
        }
        String key = start.group(1);
        String text = line.text().substring(start.end()).strip();
        if (section == null) {
            throw line.error(Line.quote(key) + " stands outside any section");
        } else if (text.isEmpty()) {
            throw line.error(Line.quote(key) + " has no value");
        }
        Words value = new Words(line, text);
        if (key.equals("name")) {
            section.name = text;
        } else if (section.setLaunchKey(key, value)) {
            return;
        } else if (section.equals(test.defaults)) {
            configKey(line, key, text, value);
        } else if (key.equals("arg_in") || key.equals("arg_out")) {
            section.addArgument(value, key.equals("arg_out"));
        } else {
            throw line.error(Line.quote(key) + " is not a key of [test]");
        }
    }

    private void configKey(Line line, String key, String text, Words value) {
        switch (key) {
            case "build_options" -> test.options = text;
            case "expect_build_fail" -> test.expectBuildFailure = value.end(value.flag());
            case "program_source_file" -> setProgram(line, sibling(line, text, SourceText::read), null);
            case "program_binary_file" -> setProgram(line, "", sibling(line, text, InputFile::bytes));
            default -> {
                if (!test.requirements.set(key, text, value)) {
                    throw line.error(Line.quote(key) + " is not a key of [config]");
                }
            }
        }
    }

    private <T> T sibling(Line line, String name, Function<Path, T> reader) {
        try {
            Path path = Path.of(name.replaceAll("^\"|\"$", ""));
            return reader.apply(folder == null ? path : folder.resolve(path));
        } catch (UserError | InvalidPathException e) {
            throw line.error(Text.message(e));
        }
    }
}
