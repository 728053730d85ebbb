package clgauge.cli;

import static java.util.Objects.requireNonNull;

import clgauge.common.ExitStatus;
import clgauge.common.Launcher;
import clgauge.common.Text;
import clgauge.model.Figure;
import clgauge.model.Run;
import clgauge.report.export.JUnitXml;
import clgauge.report.html.Html;
import clgauge.report.page.Page;
import clgauge.report.page.RunReport;
import clgauge.report.text.Markdown;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Holds the options and the ways of publishing that every command shares. */
@Command(
        sortOptions = false,
        abbreviateSynopsis = true,
        footerHeading = "%nExit status:%n",
        footer =
                "  0 all is well, 1 a finding, 2 bad usage or input or too little evidence, 3 no usable device, 4 a fault in clgauge")
abstract class BaseCommand implements Callable<Integer> {
    @CommandLine.Spec
    CommandLine.Model.CommandSpec spec;

    @Option(names = "--verbose", order = 98, description = "Show a stack trace with an error.")
    boolean verbose;

    @Option(names = "--help", order = 99, usageHelp = true, description = "Show this help.")
    boolean help;

    abstract ExitStatus run();

    @Override
    public final Integer call() {
        return run().code();
    }

    /** Returns the whole command line. */
    final List<String> arguments() {
        return spec.root().commandLine().getParseResult().originalArgs();
    }

    static void publish(RunReport report, Path folder) {
        List<JUnitXml.Entry> tests = new ArrayList<>(report.tests());
        if (report.run().finished() == null) {
            String warning = "This run was cut short, so it lacks whatever had not finished.";
            System.out.println("\n" + warning);
            tests.add(0, new JUnitXml.Entry("run", "finished", JUnitXml.Outcome.FAILED, warning, 0));
        }
        System.out.print("\n" + report.text());
        Page page = report.page();
        if (!tests.isEmpty()) {
            JUnitXml.write(folder, page.title(), tests);
        }
        publish(page, folder);
    }

    /** A run in which everything was skipped has shown nothing, and must not read as a success. */
    static ExitStatus verdict(boolean hasFinding, boolean didAnything) {
        if (!hasFinding && !didAnything) {
            System.err.println("error: everything that was asked for was skipped, for the reasons given");
            return ExitStatus.BAD_INPUT;
        }
        return ExitStatus.findingIf(hasFinding);
    }

    static ExitStatus verdict(List<Figure> results) {
        return verdict(
                results.stream().anyMatch(result -> result.status().isFinding()),
                results.stream().anyMatch(result -> result.status() == Figure.Status.OK));
    }

    static void publishWithMarkdown(Page page, Path markdown) {
        System.out.print(page.text());
        Markdown.write(page, markdown);
        publish(page, requireNonNull(markdown.getParent()));
    }

    /** Writes the page, and says where it is and how to get charts that could not be drawn. */
    static void publish(Page page, Path folder) {
        if (!Html.write(page, folder)) {
            System.err.println(
                    "Java cannot draw text here, so there are no charts. It needs the FreeType and HarfBuzz libraries. "
                            + (Files.exists(folder.resolve(Run.FILE))
                                    ? "Draw them on a machine that has those: " + Text.command(Launcher.words()) + " "
                                            + Text.command(List.of("report", folder.toString()))
                                    : "Repeat the command on a machine that has those."));
        }
        System.out.println("\nReport: " + folder.resolve(Html.FILE));
    }
}
