package clgauge.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import clgauge.common.ExitStatus;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.process.Blame;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;

/** Runs the command that {@code java -jar benchmarks.jar} was given. */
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
        List.of("stress", "versus")
                .forEach(name -> requireNonNull(commandLine.getSubcommands().get(name))
                        .setUnmatchedOptionsArePositionalParams(true));
        // An Error passes picocli by, and the JVM would then exit with 1, which means a finding.
        Thread.currentThread()
                .setUncaughtExceptionHandler((thread, problem) ->
                        System.exit(failed(problem, List.of(args).contains("--verbose"))));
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

    private static int failed(Throwable problem, boolean verbose) {
        if (verbose) {
            problem.printStackTrace(System.err);
        }
        UserError error = Blame.elsewhere(problem);
        return fail(Text.message(error), error.status());
    }

    private static Path path(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw new CommandLine.TypeConversionException(UserError.reason(e));
        }
    }

    private static int fail(String message, ExitStatus status) {
        System.err.println("error: " + Text.printable(message));
        return status.code();
    }

    static String version() {
        return requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unpackaged");
    }
}
