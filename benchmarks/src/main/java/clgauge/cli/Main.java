package clgauge.cli;

import static java.util.Objects.requireNonNull;

import clgauge.common.ExitStatus;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.report.Table;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;

/** {@code java -jar benchmarks.jar}. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.setProperty("java.awt.headless", "true");
        CommandLine commandLine = new CommandLine(new BenchmarkCommand())
                .registerConverter(Path.class, Main::path)
                .setExpandAtFiles(false)
                .setAllowSubcommandsAsOptionParameters(true)
                .setPosixClusteredShortOptionsAllowed(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpAutoWidth(true)
                .setParameterExceptionHandler((error, ignored) -> fail(
                        Text.firstLine(Text.message(error)).replace("option option", "option")
                                + "; --help lists the options",
                        ExitStatus.BAD_INPUT))
                .setExecutionExceptionHandler(
                        (error, command, parsed) -> failed(error, List.of(args).contains("--verbose")))
                .setExecutionStrategy(Main::execute);
        // JMH's options, and the words of the stress command, such as -3, are judged by their own parsers.
        commandLine.getCommandSpec().parser().unmatchedOptionsArePositionalParams(true);
        requireNonNull(commandLine.getSubcommands().get("stress")).setUnmatchedOptionsArePositionalParams(true);
        System.exit(commandLine.execute(args));
    }

    private static int execute(CommandLine.ParseResult parsed) {
        if (parsed.hasSubcommand() && !parsed.matchedArgs().isEmpty()) {
            return fail(
                    "put '" + parsed.subcommand().commandSpec().name() + "' first, before its options",
                    ExitStatus.BAD_INPUT);
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    private static int failed(Exception error, boolean verbose) {
        if (verbose) {
            error.printStackTrace(System.err);
        }
        if (error instanceof InvalidPathException path) {
            return fail(unusablePath(path), ExitStatus.BAD_INPUT);
        }
        return error instanceof UserError user
                ? fail(Text.message(user), user.status())
                : fail("internal error: " + error + "; --verbose shows where", ExitStatus.FINDING);
    }

    private static Path path(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw new CommandLine.TypeConversionException(unusablePath(e));
        }
    }

    private static String unusablePath(InvalidPathException path) {
        return "Java cannot name the file '" + path.getInput()
                + "'; if it has non-ASCII letters, use a UTF-8 locale, such as LC_ALL=C.UTF-8";
    }

    private static int fail(String message, ExitStatus status) {
        System.err.println("error: " + Table.printable(message));
        return status.code();
    }
}
